/** Model-recalled values of well-known compounds. textbook/README.md gives the format. */
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import type { Parent } from "#src/chem/parent/parent.js";
import { packagePath } from "#src/package-path.js";
import {
  type Example,
  type Label,
  logDLabel,
  logPLabel,
  MAX_TRAINING_SITES,
  MEASURED_PH,
  ratioLabel,
  stepLabel,
} from "./labels.js";
import { drawnState } from "./tautomers.js";
import { trimmed } from "./trim.js";
import { parentOf, type Row } from "./usable-rows.js";

const FOLDER = packagePath("training/labels/textbook");
/** Every other table holds ladders. */
const PARTITION_FILE = "partition.tsv";
const FORMS_ENDING = "forms.tsv";
/** Its ladders mend what an audit or xtb found in a trained network, so only the last pass fits them. */
const CORRECTIONS_FILE = "corrections.tsv";
const WEIGHT = { recalled: 1, estimated: 0.5, bound: 0.6 };
/** A missing step is kept this far beyond the range, because the network's errors would otherwise bring half of them back. */
const CLEARANCE = 0.3;

export interface RecalledStep {
  readonly fromCharge: number;
  readonly pKa: number;
  readonly isEstimate: boolean;
}

export interface Recalled {
  readonly name: string;
  readonly parent: Parent;
  readonly isCorrection: boolean;
  /** Ascending. */
  readonly steps: readonly RecalledStep[];
  /** The net charge below the first step. */
  readonly topCharge: number;
  /** No other step lies in this range. */
  readonly complete?: readonly [number, number];
}

export function parseLadder(
  steps: string,
  complete: string,
): Pick<Recalled, "steps" | "topCharge" | "complete"> {
  const cells = steps
    .trim()
    .split(/\s+/)
    .map((cell) => cell.split(":"));
  const [low, high] = complete.split("..").map(parseFloat);
  const known = cells
    .filter(([charge]) => charge !== "none")
    .map(([charge, value]) => ({
      fromCharge: Number(charge),
      pKa: Number(value.replace("~", "")),
      isEstimate: value.startsWith("~"),
    }));
  const topCharge = known[0]?.fromCharge ?? Number(cells[0][1]);
  const isLadder = known.every(
    ({ fromCharge, pKa }, rung) => fromCharge === topCharge - rung && Number.isFinite(pKa),
  );
  if (!isLadder || !Number.isInteger(topCharge)) throw new Error(`"${steps}" is no ladder of charge steps.`);
  return { steps: known, topCharge, complete: low < high ? [low, high] : undefined };
}

async function readTable(file: string): Promise<{ parent: Parent; row: Row }[]> {
  const rows = parse<Row>(await readFile(join(FOLDER, file)), {
    delimiter: "\t",
    columns: true,
    quote: false,
  });
  return rows.flatMap((row) => {
    const parent = parentOf(row.smiles);
    return parent ? [{ parent, row }] : [];
  });
}

export async function loadTextbook(): Promise<Recalled[]> {
  const files = (await readdir(FOLDER)).filter(
    (file) => file.endsWith(".tsv") && file !== PARTITION_FILE && !file.endsWith(FORMS_ENDING),
  );
  const ladders = async (file: string): Promise<Recalled[]> =>
    (await readTable(file)).map(({ parent, row }) => ({
      name: row.name,
      parent,
      isCorrection: file === CORRECTIONS_FILE,
      ...parseLadder(row.steps, row.complete),
    }));
  return (await Promise.all(files.sort().map(ladders))).flat();
}

/** Which of two forms with one net charge leads, and by how much. Titrations cannot tell. */
export async function recalledForms(file: `${string}${typeof FORMS_ENDING}`): Promise<Example[]> {
  return (await readTable(file)).flatMap(({ parent, row }) => {
    const [major, minor] = [row.smiles, row.rival].map((smiles) => drawnState(parent, smiles));
    if (!major || !minor || String(major) === String(minor)) return [];
    const bound = row.lead.startsWith(">") ? 1 : 0;
    return [
      {
        parent,
        labels: [ratioLabel(major, minor, Number(row.lead.replace(">", "")), WEIGHT.recalled, bound)],
      },
    ];
  });
}

/** They anchor the plateaus of ions, about which logD at one pH says little. */
export async function recalledPartitions(): Promise<Example[]> {
  return (await readTable(PARTITION_FILE)).flatMap(({ parent: whole, row }) => {
    const parent = trimmed(whole, MAX_TRAINING_SITES);
    if (!parent) return [];
    const read = (cell: string, label: (value: number, weight: number) => Label[]): Label[] =>
      cell
        ? label(
            Number(cell.replace("~", "")),
            cell.startsWith("~") ? WEIGHT.estimated / 2 : WEIGHT.recalled / 2,
          )
        : [];
    const logP = (cell: string, charge: number) =>
      read(cell, (value, weight) => logPLabel(parent, value, weight, charge));
    const labels = [
      ...logP(row.logP, 0),
      ...logP(row.cation, Math.max(1, parent.graph.charge)),
      ...logP(row.anion, -1),
      ...read(row["logD7.4"], (value, weight) => [logDLabel(MEASURED_PH, value, weight)]),
    ];
    return [{ parent, labels }];
  });
}

export function textbookLabels({ parent, steps, topCharge, complete }: Recalled): Label[] {
  const values = steps.flatMap(({ fromCharge, pKa, isEstimate }) =>
    stepLabel(parent, fromCharge, pKa, isEstimate ? WEIGHT.estimated : WEIGHT.recalled),
  );
  if (!complete) return values;
  return [
    ...values,
    ...stepLabel(parent, topCharge + 1, complete[0] - CLEARANCE, WEIGHT.bound, -1),
    ...stepLabel(parent, topCharge - steps.length, complete[1] + CLEARANCE, WEIGHT.bound, 1),
  ];
}
