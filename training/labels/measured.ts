/** The measured pKa values, curated and split into those to fit and those held out. */
import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Parent } from "#src/chem/parent/parent.js";
import { standardise } from "#src/chem/parent/standardise.js";
import { type MeasurementRow, readMeasurements } from "#src/formats/measurements/read-measurements.js";
import { curate } from "#src/measurements/curate.js";
import type { CuratedMeasurement } from "#src/measurements/measurement.js";
import { loadBenchmarkTest } from "./benchmark-skeletons.js";
import { scaffoldOf, skeletonOf } from "./skeleton.js";

const SOURCES = [
  "dwar-ibond.tsv",
  "baltruschat-pairs.tsv",
  "hunt.sdf.gz",
  "chembl26.sdf.gz",
  "literature-compilation.sdf.gz",
  "settimo.sdf.gz",
] as const;

export interface SourcedRow extends MeasurementRow {
  readonly source: (typeof SOURCES)[number];
  /** The ChEMBL paper that it comes from: a chemical series. */
  readonly paper: string | undefined;
  /** SMILES of the protonated and the deprotonated form, where they only show the site. */
  readonly pair?: readonly [string, string];
}

export interface MeasuredMolecule {
  readonly parent: Parent;
  readonly values: CuratedMeasurement<SourcedRow, Parent>[];
  /** Held-out molecules enter no fit, not even with calculated values. */
  readonly isHeldOut: boolean;
}

export interface Measured {
  readonly molecules: MeasuredMolecule[];
  /** May enter a fit: it is in no benchmark, and is not held out. */
  readonly isEligible: (parent: Parent) => boolean;
  /** May take a computed value: it is in no benchmark, and has no measured one. */
  readonly isNew: (parent: Parent) => boolean;
}

const HELD_OUT_ONE_IN = 9;
const ROOM_TEMPERATURE = { min: 15, max: 38 };

const isDrawn = (group: string): boolean =>
  createHash("sha256").update(group).digest().readUInt32BE() % HELD_OUT_ONE_IN === 0;

/** Outside dwar-ibond a pair is drawn with every other site neutral, so for a zwitterion its charges mislead. */
function withPairAsHint({ protonated, deprotonated, ...row }: SourcedRow): SourcedRow {
  return protonated && deprotonated ? { ...row, pair: [protonated[0], deprotonated[0]] } : row;
}

/** All measured molecules except the benchmarks'. Whole papers are held out, and elsewhere whole scaffolds. */
export async function loadMeasured(dataFolder: string): Promise<Measured> {
  const rows: SourcedRow[] = [];
  for (const source of SOURCES) {
    for await (const row of readMeasurements(join(dataFolder, "measured", source))) {
      if (row.problem !== undefined) continue;
      const fields = new Map(row.fields);
      const temperature = Number(fields.get("temp") ?? 25);
      if (temperature < ROOM_TEMPERATURE.min || temperature > ROOM_TEMPERATURE.max) continue;
      const sourced = { ...row, source, paper: fields.get("document_web_id") };
      rows.push(source === "dwar-ibond.tsv" ? sourced : withPairAsHint(sourced));
    }
  }
  const isBenchmark = await loadBenchmarkTest(dataFolder);
  const byParent = new Map<string, MeasuredMolecule["values"]>();
  for (const value of curate(rows, standardise).measurements) {
    if (!isBenchmark(value.parent))
      byParent.set(value.parent.inchiKey, [...(byParent.get(value.parent.inchiKey) ?? []), value]);
  }

  const heldOut = new Set<string>();
  for (const values of byParent.values()) {
    const { parent } = values[0];
    const [paper] = values.flatMap((value) => value.rows.flatMap((row) => row.paper ?? [])).sort();
    if (isDrawn(paper ?? scaffoldOf(parent) ?? skeletonOf(parent))) heldOut.add(skeletonOf(parent));
  }
  const molecules = [...byParent.values()].map((values) => {
    const { parent } = values[0];
    return { parent, values, isHeldOut: heldOut.has(skeletonOf(parent)) };
  });
  const skeletons = new Set(molecules.map(({ parent }) => skeletonOf(parent)));
  const isOutside = (known: ReadonlySet<string>) => (parent: Parent) =>
    !isBenchmark(parent) && !known.has(skeletonOf(parent));
  return { molecules, isEligible: isOutside(heldOut), isNew: isOutside(skeletons) };
}
