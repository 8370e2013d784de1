/** The measured pKa values of all sources, curated. */
import { join } from "node:path";
import { groups } from "d3-array";
import type { Parent } from "#src/chem/parent/parent.js";
import { standardise } from "#src/chem/parent/standardise.js";
import { type MeasurementRow, readMeasurements } from "#src/formats/measurements/read-measurements.js";
import { curate } from "#src/measurements/curate.js";

const SOURCES = [
  "dwar-ibond.tsv",
  "baltruschat-pairs.tsv",
  "hunt.sdf.gz",
  "chembl26.sdf.gz",
  "literature-compilation.sdf.gz",
  "settimo.sdf.gz",
  "fluorinated-rings.tsv",
] as const;

const ROOM_TEMPERATURE = { min: 15, max: 38 };

interface Provenance {
  readonly source: (typeof SOURCES)[number];
  /** The ChEMBL paper that it comes from: a chemical series. */
  readonly paper?: string;
  /** SMILES of the protonated and the deprotonated form, where they only show the site. */
  readonly pair?: readonly [string, string];
}

/** The mean of the rows that measure one step. */
export interface MeasuredValue {
  readonly pKa: number;
  readonly fromCharge?: number;
  readonly kind?: "acid" | "base";
  readonly rows: readonly Provenance[];
}

export interface MeasuredMolecule {
  readonly parent: Parent;
  readonly values: MeasuredValue[];
}

type SourcedRow = MeasurementRow & Provenance;

/** Outside dwar-ibond a pair is drawn with every other site neutral, so for a zwitterion its charges mislead. */
function withPairAsHint({ protonated, deprotonated, ...row }: SourcedRow): SourcedRow {
  return protonated && deprotonated ? { ...row, pair: [protonated[0], deprotonated[0]] } : row;
}

export async function curateMeasured(dataFolder: string): Promise<MeasuredMolecule[]> {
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
  return groups(curate(rows, standardise).measurements, ({ parent }) => parent.smiles).map(([, values]) => ({
    parent: values[0].parent,
    values: values.map(({ pKa, fromCharge, kind, rows }) => ({
      pKa,
      fromCharge,
      kind,
      rows: rows.map(({ source, paper, pair }) => ({ source, paper, pair })),
    })),
  }));
}
