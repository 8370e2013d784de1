// `node bench/docking.js`: are the ligands that `protonate` writes ready to dock? Prints a Markdown table.
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { program } from "commander";
import envPaths from "env-paths";
import { readMolfile, writeMolfile } from "../dist/chem/molfile/molfile.js";
import { isHydrogen } from "../dist/chem/molfile/table.js";
import { distance } from "../dist/depict/vectors.js";
import { readRecords } from "../dist/formats/read-records.js";
import { chooser, drugLike } from "./support/molecules.js";
import { cpuSecondsOfEndedChildren } from "./support/usage.js";

const CLASH = 1.5;
/** Longer SMILES are mostly peptides and sugars, whose conformers take molscrub minutes. */
const LONGEST_SMILES = 80;

program
  .option("--molecules <file>", "a file of SMILES to sample, in place of generated structures")
  .option("--count <number>", "how many to take", Number, 150)
  .option(
    "--tools <folder>",
    "where Meeko and molscrub are",
    join(envPaths("protomer", { suffix: "" }).cache, "docking"),
  )
  .parse();
const { molecules, count, tools } = program.opts();
const here = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "protomer-docking-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** Returns its CPU-seconds. @param {string} command @param {string[]} args */
function run(command, ...args) {
  const before = cpuSecondsOfEndedChildren();
  const { error, status, stderr } = spawnSync(command, args, {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  // 1 is the code for some failed records, which the table shows.
  if (status !== 0 && status !== 1) throw error ?? new Error(stderr);
  return cpuSecondsOfEndedChildren() - before;
}

const protonate = (/** @type {string[]} */ ...args) =>
  run(
    process.execPath,
    here("../dist/bundle/protomer.js"),
    "protonate",
    "--no-cache",
    "--workers",
    "1",
    ...args,
  );
const scrub = (/** @type {string[]} */ ...args) => run(join(tools, "bin/scrub.py"), "--cpu", "1", ...args);
const recordsIn = (/** @type {string} */ name) =>
  readFileSync(join(folder, name), "utf8").split("$$$$\n").slice(0, -1);

async function sample() {
  if (!molecules) return drugLike(count);
  /** @type {Set<string>} */
  const distinct = new Set();
  for await (const record of readRecords(molecules)) {
    if (record.error === undefined && !record.structure.includes(".")) distinct.add(record.structure);
  }
  const [all, { below }] = [[...distinct].filter(({ length }) => length <= LONGEST_SMILES), chooser(1)];
  return Array.from({ length: Math.min(count, all.length) }, () => all.splice(below(all.length), 1)[0]);
}

/** @param {string} record */
function withoutHydrogens(record) {
  const molfile = readMolfile(record);
  molfile.table.atoms = molfile.table.atoms.filter((atom) => !isHydrogen(atom));
  molfile.table.bonds = molfile.table.bonds.filter(({ atoms }) => !atoms.some(isHydrogen));
  return `${writeMolfile(molfile)}$$$$\n`;
}

/** @param {string} record */
function hasClash(record) {
  const places = readMolfile(record)
    .table.atoms.filter(isHydrogen)
    .map(({ position }) => position);
  return places.some((a, index) => places.slice(0, index).some((b) => distance(a, b) < CLASH));
}

/** @param {string} label @param {string} name */
function judge(label, name) {
  const [records, prepared] = [recordsIn(name), join(folder, `${name}.pdbqt`)];
  run(join(tools, "bin/mk_prepare_ligand.py"), "-i", name, "--multimol_outdir", prepared);
  const taken = existsSync(prepared) ? readdirSync(prepared).length : 0;
  console.log(`| ${label} | ${records.length} | ${taken} | ${records.filter(hasClash).length} |`);
}

if (!existsSync(join(tools, "bin/scrub.py"))) {
  run("micromamba", "create", "--yes", "--prefix", tools, "--file", here("docking-environment.yml"));
}
const structures = await sample();
writeFileSync(join(folder, "in.smi"), structures.map((smiles, n) => `${smiles} m${n}\n`).join(""));
const AS_DRAWN = ["--skip_acidbase", "--skip_tautomers", "--skip_ringfix", "--etkdg_rng_seed", "1"];
scrub("in.smi", ...AS_DRAWN, "-o", "poses.sdf");
writeFileSync(join(folder, "bare.sdf"), recordsIn("poses.sdf").map(withoutHydrogens).join(""));
protonate("poses.sdf", "-o", "protonated.sdf");
protonate("bare.sdf", "--add-hydrogens", "-o", "completed.sdf");

console.log(`| Ligands | Records | Meeko takes | With H-H under ${CLASH} Å |\n|---|---|---|---|`);
judge("molscrub's poses, as drawn", "poses.sdf");
judge("Those, after `protonate`", "protonated.sdf");
judge("The poses without hydrogens", "bare.sdf");
judge("Those, after `protonate --add-hydrogens`", "completed.sdf");

const seconds = {
  protomer: protonate("in.smi", "--window", "1", "-o", "protomer.sdf"),
  molscrub: scrub("in.smi", "--ph_low", "6.4", "--ph_high", "8.4", "--skip_gen3d", "-o", "molscrub.sdf"),
};
console.log(
  `\n| pH 6.4 to 8.4, ${structures.length} SMILES to SDF | Forms | CPU-seconds, with start-up |\n|---|---|---|`,
);
for (const [tool, used] of Object.entries(seconds)) {
  console.log(`| ${tool} | ${recordsIn(`${tool}.sdf`).length} | ${used.toFixed(1)} |`);
}
