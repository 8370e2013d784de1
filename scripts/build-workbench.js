// Bundles web/ with its libraries, so that the package needs none of them and the page no other host.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { licencesOf } from "./licences.js";

/** @param {string} folder */
export async function buildWorkbench(folder) {
  rmSync(folder, { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: {
      workbench: "web/src/main.tsx",
      graphiql: "web/src/graphiql/main.tsx",
      "editor-worker": "monaco-editor/editor/editor.worker.js",
      "json-worker": "monaco-editor/languages/features/json/json.worker.js",
      "graphql-worker": "monaco-graphql/esm/graphql.worker.js",
    },
    outdir: join(folder, "assets"),
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2025",
    loader: { ".woff2": "file", ".ttf": "file", ".graphql": "text" },
    legalComments: "none",
    metafile: true,
    logLevel: "warning",
  });
  for (const file of Object.keys(metafile.outputs).filter((file) => /\.(js|css)$/.test(file))) {
    writeFileSync(`${file}.gz`, gzipSync(readFileSync(file)));
  }
  cpSync("web/public", folder, { recursive: true });
  writeFileSync(join(folder, "assets/licences.txt"), licencesOf(Object.keys(metafile.inputs)));
}
