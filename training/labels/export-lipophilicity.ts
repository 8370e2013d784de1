/** Measured logD and logP values. */
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { extent, group, median, rollup } from "d3-array";
import type { Parent } from "#src/chem/parent/parent.js";
import { readRecords } from "#src/formats/read-records.js";
import { logDLabel, logPLabel, MAX_TRAINING_SITES, MEASURED_PH } from "./labels.js";
import { scaffoldOf, skeletonOf } from "./skeleton.js";
import { isDrawn, readSplit } from "./split.js";
import { TensorSetWriter } from "./tensor-set.js";
import { trimmed } from "./trim.js";
import { parentOf } from "./usable-rows.js";

/** Best first: a molecule takes its logD from the first file that has one. Single laboratories repeat themselves best. */
const SOURCES = [
  { file: "expansionrx-train.csv", structureColumn: "SMILES", column: "LogD", property: "logD", weight: 1.2 },
  { file: "az-lipophilicity.csv", structureColumn: "smiles", column: "exp", property: "logD", weight: 1 },
  { file: "pharmabench-logd.csv", structureColumn: "Smiles", column: "value", property: "logD", weight: 0.6 },
  { file: "rtlogd-db29.csv", structureColumn: "smiles", column: "logD", property: "logD", weight: 0.6 },
  { file: "opera-logp.csv", structureColumn: "smiles", column: "log_p", property: "logP", weight: 0.8 },
] as const;
/** Repeats that differ by more than this hold a wrong entry. */
const WIDEST_SPREAD = 1.5;
/** A larger assay is a laboratory's whole collection, and no series. */
const LARGEST_SERIES = 200;
/** Each further site doubles the trainer's work, and at pH 7.4 the unlikely ones add nothing. */
const ENOUGH_SITES = 9;

interface Row {
  readonly parent: Parent;
  readonly source: (typeof SOURCES)[number];
  readonly value: number;
  readonly assay: string | undefined;
}

async function readRows(dataFolder: string): Promise<Row[]> {
  const parents = new Map<string, Parent | undefined>();
  const rows: Row[] = [];
  for (const source of SOURCES) {
    const { file, structureColumn, column } = source;
    for await (const record of readRecords(join(dataFolder, "lipophilicity", file), { structureColumn })) {
      const fields = new Map(record.fields);
      const value = parseFloat(fields.get(column) ?? "");
      if (record.error !== undefined || !Number.isFinite(value)) continue;
      if (!parents.has(record.structure)) parents.set(record.structure, parentOf(record.structure));
      const parent = parents.get(record.structure);
      if (parent) rows.push({ parent, source, value, assay: fields.get("source") });
    }
  }
  return rows;
}

/** Whole series are held out, and elsewhere whole scaffolds. */
function heldOutSkeletons(rows: readonly Row[]): Set<string> {
  const sizes = rollup(
    rows,
    ({ length }) => length,
    ({ assay }) => assay,
  );
  const bySkeleton = group(rows, ({ parent }) => skeletonOf(parent));
  const drawn = [...bySkeleton].filter(([skeleton, own]) => {
    const series = own.find(({ assay }) => assay && sizes.get(assay)! <= LARGEST_SERIES)?.assay;
    return isDrawn(series ?? scaffoldOf(own[0].parent) ?? skeleton);
  });
  return new Set(drawn.map(([skeleton]) => skeleton));
}

export async function exportLipophilicity(dataFolder: string, workFolder: string): Promise<void> {
  const split = await readSplit(workFolder);
  const rows = (await readRows(dataFolder)).filter(({ parent }) => !split.isBenchmark(parent));
  const heldOut = heldOutSkeletons(rows);
  const sets = ["logD", "logP", "held-out-logD", "held-out-logP"];
  const writers = new Map(sets.map((name) => [name, new TensorSetWriter(join(workFolder, name))]));
  const table: object[] = [];
  const keys = { fitted: [] as string[], heldOut: [] as string[] };

  for (const repeats of group(rows, ({ parent, source }) => `${parent.smiles} ${source.property}`).values()) {
    const [{ parent: whole, source }] = repeats;
    const own = repeats.filter((row) => row.source === source).map(({ value }) => value);
    const [least, greatest] = extent(own);
    const parent = trimmed(whole, ENOUGH_SITES) ?? trimmed(whole, MAX_TRAINING_SITES);
    if (!parent || greatest! - least! > WIDEST_SPREAD) continue;
    const { property, weight, file } = source;
    const value = median(own)!;
    const labels =
      property === "logD" ? [logDLabel(MEASURED_PH, value, weight)] : logPLabel(parent, value, weight);
    if (property === "logP" && parent.graph.charge !== 0) continue;
    const isHeldOut = heldOut.has(skeletonOf(parent)) || split.isHeldOut(parent);
    writers.get(isHeldOut ? `held-out-${property}` : property)!.add(parent, labels);
    keys[isHeldOut ? "heldOut" : "fitted"].push(parent.inchiKey);
    const assay = repeats.find((row) => row.assay)?.assay;
    if (isHeldOut) table.push({ smiles: parent.smiles, property, value, file, assay });
  }

  await writeFile(join(workFolder, "lipophilicity-keys.json"), JSON.stringify(keys));
  for (const [name, writer] of writers) {
    writer.close();
    console.log(`${name}: ${writer.size} molecules`);
  }
  await writeFile(
    join(workFolder, "held-out-lipophilicity.tsv"),
    stringify(table, { header: true, delimiter: "\t" }),
  );
}
