import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

// The package does not export its manifest, and asking the module itself would mean loading it.
const manifest = join(createRequire(import.meta.url).resolve("@rdkit/rdkit"), "../../package.json");

export const RDKIT_VERSION = (JSON.parse(readFileSync(manifest, "utf8")) as { version: string }).version;
