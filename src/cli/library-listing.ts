import type { Listing } from "../correction/listing.js";
import type { Note } from "../correction/notes.js";
import { describeStep } from "../measurements/measurement.js";
import { printListing } from "./listing.js";

interface Remarks {
  readonly problem?: string;
  readonly notes: readonly Note[];
}

const noteCell = ({ problem, notes }: Remarks): string =>
  notes.flatMap(({ message }) => (message === problem ? [] : message)).join(" ");

/** A table for pKa values and one for logD and logP, where there are any. */
export function printMeasurements({ pKas, partitions }: Listing, onlyRemarkable = false): void {
  const isShown = ({ problem, notes }: Remarks) =>
    !onlyRemarkable || problem !== undefined || notes.length > 0;
  const print = (header: string[], rows: string[][]) => rows.length > 0 && printListing(header, rows);
  print(
    ["id", "name", "pKa", "predicted", "assigned to", "note"],
    pKas.filter(isShown).map((row) => {
      const { id, name, smiles, pKa, assignment: step, problem } = row;
      const use = step
        ? `${describeStep(step.fromCharge)}, ${step.group} at atom ${step.atomIndex}`
        : `not used: ${problem}`;
      return [String(id), name || smiles, String(pKa), step?.raw.toFixed(2) ?? "", use, noteCell(row)];
    }),
  );
  print(
    ["id", "name", "property", "value", "predicted", "note"],
    partitions.filter(isShown).map((row) => {
      const { id, name, smiles, property, pH, value, raw, problem } = row;
      const note = `${problem === undefined ? "" : `not used: ${problem} `}${noteCell(row)}`;
      const what = pH === null ? property : `${property} at pH ${pH}`;
      return [String(id), name || smiles, what, String(value), raw?.toFixed(2) ?? "", note];
    }),
  );
}
