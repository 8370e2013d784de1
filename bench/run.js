// `npm run bench`: times Protomer beside the rule-based tools, and prints a Markdown table.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Argument, program } from "commander";
import envPaths from "env-paths";
import { readRecords } from "../dist/formats/read-records.js";
import { lookups, million } from "./rows/cache.js";
import { libraries, pictures } from "./rows/features.js";
import { file, http, job, large, start } from "./rows/new-molecules.js";
import { peers } from "./rows/peers.js";
import { chooser, drugLike } from "./support/molecules.js";
import { MOLECULES_NEEDED } from "./support/rows.js";

/** @type {Record<string, import("./support/rows.js").Row>} */
const ROWS = { peers, http, file, job, lookups, million, large, start, pictures, libraries };

/** A seeded sample, as files are often sorted by age or size. @param {string} path */
async function sampleOf(path) {
  /** @type {Set<string>} */
  const distinct = new Set();
  for await (const record of readRecords(path))
    if (record.error === undefined) distinct.add(record.structure);
  if (distinct.size < MOLECULES_NEEDED) program.error(`${path} needs ${MOLECULES_NEEDED} distinct SMILES.`);
  const [all, { below }] = [[...distinct], chooser(1)];
  return Array.from({ length: MOLECULES_NEEDED }, () => all.splice(below(all.length), 1)[0]);
}

/** The folder, once the tools are in it. @param {string} folder */
function installPeers(folder) {
  if (existsSync(join(folder, "bin/scrub.py"))) return folder;
  console.error(`Installing Dimorphite-DL, molscrub and Open Babel in ${folder}…`);
  const description = fileURLToPath(new URL("environment.yml", import.meta.url));
  const args = ["create", "--quiet", "--yes", "--prefix", folder, "--file", description];
  return spawnSync("micromamba", args, { stdio: ["ignore", 2, 2] }).status === 0 ? folder : undefined;
}

program
  .name("npm run bench --")
  .addArgument(new Argument("[rows...]", "by default, all").choices(Object.keys(ROWS)))
  .option("--molecules <file>", "a file of SMILES to sample, in place of generated structures")
  .option(
    "--peers <folder>",
    "where the other tools are installed",
    join(envPaths("protomer", { suffix: "" }).cache, "peers"),
  )
  .parse();
const options = program.opts();
const names = Object.keys(ROWS).filter((name) => program.args.length === 0 || program.args.includes(name));
const run = {
  molecules: options.molecules ? await sampleOf(options.molecules) : drugLike(MOLECULES_NEEDED),
  peers: names.includes("peers") ? installPeers(options.peers) : undefined,
};

const { version } = JSON.parse(readFileSync(new URL("../models/network.json", import.meta.url), "utf8"));
const machine = `${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)} at the start`;
console.log(`${machine}; Node ${process.versions.node}; model ${version}.\n`);
console.log("| Row | Work | Measured | Target |\n|---|---|---|---|");
for (const name of names) {
  const lines = await ROWS[name](run).catch((error) => {
    console.error(error);
    process.exitCode = 1;
    return [["", "failed"]];
  });
  for (const [work, measured, target = ""] of lines)
    console.log(`| \`${name}\` | ${work} | ${measured} | ${target} |`);
}
console.error(`\nTook ${Math.round(performance.now() / 1000)} s.`);
