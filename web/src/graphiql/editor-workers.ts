import type { Environment } from "monaco-editor";

/** The editor checks and completes text in workers, which scripts/build-workbench.js bundles under these names. */
globalThis.MonacoEnvironment = {
  getWorker(_id, language) {
    const name = language === "graphql" || language === "json" ? language : "editor";
    return new Worker(`assets/${name}-worker.js`, { type: "module" });
  },
} satisfies Environment;
