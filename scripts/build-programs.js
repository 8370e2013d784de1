// Bundles the command and its worker. Loading their 400 modules one by one took half the time of a short run.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { licencesOf } from "./licences.js";

/** `require` loads these from one file each, and spares Node the search of their text for exports. Static imports only. */
const REQUIRED =
  /^(@prisma\/client\/runtime\/client$|(commander|csv-parse|csv-stringify|dataloader|workerpool)\b)/;
/** The adapter, so that the libSQL client that it imports can be left out: we give it our own. d3 is 60 files. */
const BUNDLED = ["@prisma/adapter-libsql/web", "d3-array", "internmap"];

/** @type {import("esbuild").Plugin} */
const packages = {
  name: "packages",
  setup(bundler) {
    // It finds the package from its own place.
    bundler.onResolve({ filter: /\/package-path\.js$/ }, () => ({
      path: "../package-path.js",
      external: true,
    }));
    bundler.onResolve({ filter: /^[^.]/ }, ({ path, importer, kind, namespace }) => {
      if (path === "@libsql/client/web") return { path, namespace: "unused" };
      if (
        kind === "entry-point" ||
        BUNDLED.includes(path) ||
        /node_modules.(@prisma|async-mutex)/.test(importer)
      )
        return;
      return REQUIRED.test(path) && namespace !== "required"
        ? { path, namespace: "required" }
        : { external: true };
    });
    bundler.onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "export let createClient;" }));
    bundler.onLoad({ filter: /./, namespace: "required" }, ({ path }) => ({
      contents: `module.exports = require(${JSON.stringify(path)});`,
    }));
  },
};

/** @param {string} folder one level inside dist */
export async function buildPrograms(folder) {
  rmSync(folder, { recursive: true, force: true });
  const { metafile } = await build({
    entryPoints: { protomer: "./dist/cli/main.js", worker: "./dist/workers/process/main.js" },
    outdir: folder,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module";\nconst require = requireFrom(import.meta.url);',
    },
    plugins: [packages],
    metafile: true,
    logLevel: "warning",
  });
  writeFileSync(join(folder, "licences.txt"), licencesOf(Object.keys(metafile.inputs)));
}
