/** Which molecules may enter a fit. It is worked out once, and kept in the work folder with the curated values. */
import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Parent } from "#src/chem/parent/parent.js";
import { standardise } from "#src/chem/parent/standardise.js";
import { isAmong, loadBenchmarks } from "./benchmark-skeletons.js";
import { curateMeasured, type MeasuredMolecule, type MeasuredValue } from "./measured.js";
import { scaffoldOf, skeletonOf } from "./skeleton.js";

const HELD_OUT_ONE_IN = 9;

interface SplitFile {
  readonly benchmarks: string[];
  readonly molecules: { structure: string; skeleton: string; isHeldOut: boolean; values: MeasuredValue[] }[];
}

export interface Split {
  readonly isBenchmark: (parent: Parent) => boolean;
  /** Held-out molecules enter no fit of the validated network, not even with calculated values. */
  readonly isHeldOut: (parent: Parent) => boolean;
  /** In no benchmark, and not held out. */
  readonly isEligible: (parent: Parent) => boolean;
  /** In no benchmark, and without a measured pKa. */
  readonly isNew: (parent: Parent) => boolean;
  /** Held out, or drawn from those without a measured pKa: they show how often a well-known compound comes out wrong. */
  readonly isRecallHeldOut: (parent: Parent) => boolean;
  /** All that have a measured pKa, except the benchmarks'. */
  readonly measured: () => MeasuredMolecule[];
}

export const isDrawn = (group: string): boolean =>
  createHash("sha256").update(group).digest().readUInt32BE() % HELD_OUT_ONE_IN === 0;

/** Whole papers are held out, and elsewhere whole scaffolds. */
export async function writeSplit(dataFolder: string, workFolder: string): Promise<void> {
  const benchmarks = await loadBenchmarks(dataFolder);
  const molecules = (await curateMeasured(dataFolder)).filter(({ parent }) => !isAmong(benchmarks, parent));
  const heldOut = new Set<string>();
  for (const { parent, values } of molecules) {
    const [paper] = values.flatMap((value) => value.rows.flatMap((row) => row.paper ?? [])).sort();
    if (isDrawn(paper ?? scaffoldOf(parent) ?? skeletonOf(parent))) heldOut.add(skeletonOf(parent));
  }
  const file: SplitFile = {
    benchmarks: [...benchmarks],
    molecules: molecules.map(({ parent, values }) => {
      const skeleton = skeletonOf(parent);
      return { structure: parent.smiles, skeleton, isHeldOut: heldOut.has(skeleton), values };
    }),
  };
  await writeFile(join(workFolder, "split.json"), JSON.stringify(file));
  console.log(
    `curated: ${molecules.length} molecules, ${molecules.flatMap(({ values }) => values).length} values`,
  );
}

export async function readSplit(workFolder: string): Promise<Split> {
  const file = JSON.parse(await readFile(join(workFolder, "split.json"), "utf8")) as SplitFile;
  const benchmarks = new Set(file.benchmarks);
  const heldOutBySkeleton = new Map(file.molecules.map(({ skeleton, isHeldOut }) => [skeleton, isHeldOut]));
  const isBenchmark = (parent: Parent): boolean => isAmong(benchmarks, parent);
  const isHeldOut = (parent: Parent): boolean => heldOutBySkeleton.get(skeletonOf(parent)) === true;
  return {
    isBenchmark,
    isHeldOut,
    isEligible: (parent) => !isBenchmark(parent) && !isHeldOut(parent),
    isNew: (parent) => !isBenchmark(parent) && !heldOutBySkeleton.has(skeletonOf(parent)),
    isRecallHeldOut: (parent) => heldOutBySkeleton.get(skeletonOf(parent)) ?? isDrawn(skeletonOf(parent)),
    measured: () =>
      file.molecules.map(({ structure, values }) => ({ parent: standardise(structure).parent, values })),
  };
}
