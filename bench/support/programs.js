import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { checkFailures } from "./rows.js";
import { cpuSecondsOfEndedChildren, quantile } from "./usage.js";

/** @typedef {(input: string, output: string) => string[]} CommandFor */

/**
 * The seconds that a program takes from start to end, to turn a file of SMILES into one with a line for each.
 * @param {string} folder @param {string[]} molecules @param {CommandFor} commandFor
 */
export function timeOnFile(folder, molecules, commandFor, outputName = "out.smi", recordEnd = "\n") {
  const [input, output] = [join(folder, "in.smi"), join(folder, outputName)];
  writeFileSync(input, `${molecules.join("\n")}\n`);
  writeFileSync(output, "");
  const [program, ...args] = commandFor(input, output);
  const [cpu, wall] = [cpuSecondsOfEndedChildren(), performance.now()];
  const { status, stderr, error } = spawnSync(program, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
  const used = { cpu: cpuSecondsOfEndedChildren() - cpu, wall: (performance.now() - wall) / 1000 };
  // 1 is Protomer's code for some failed records.
  if (status !== 0 && status !== 1) throw error ?? new Error(stderr);
  const written = readFileSync(output, "utf8").split(recordEnd).filter(Boolean).length;
  checkFailures(molecules.length - written, molecules.length);
  return used;
}

/** Median seconds for a file of one molecule. @param {string} folder @param {string[]} molecules @param {CommandFor} commandFor */
export function timeOnOne(folder, molecules, commandFor) {
  const runs = molecules.slice(-9).map((molecule) => timeOnFile(folder, [molecule], commandFor));
  const median = (/** @type {number[]} */ values) => quantile(values, 0.5);
  return { cpu: median(runs.map(({ cpu }) => cpu)), wall: median(runs.map(({ wall }) => wall)) };
}

/** A prefix that keeps a command, and all that it starts, on this many cores. @param {number} cores */
export function onCores(cores) {
  return ["taskset", "--cpu-list", `0-${cores - 1}`];
}
