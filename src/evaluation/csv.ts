import { tableText } from "../formats/delimited/writer.js";
import type { Evaluation } from "./evaluate.js";

const COLUMNS =
  "name smiles inchiKey status measured predicted error uncertainty fromCharge kind siteType isComplex matchedBy wasTrainedOn positions message temperature ionicStrength pH".split(
    " ",
  );

/** A row for each measured or surplus value, then one for each input row that was left out. */
export function rowsAsCsv({ molecules, failures, outliers }: Evaluation): string {
  const rows: Record<string, string | number | boolean | null | undefined>[] = [
    ...molecules.flatMap(({ values, ...molecule }) =>
      values.map((value) => ({ ...molecule, ...value, positions: value.positions.join(" ") })),
    ),
    ...[...failures, ...outliers].map(({ name, position, reason, message }) => {
      return { name, status: reason, positions: position, message };
    }),
  ];
  const cell = (value: string | number | boolean = ""): string =>
    String(typeof value === "number" ? Number(value.toFixed(3)) : value);
  return tableText([COLUMNS, ...rows.map((row) => COLUMNS.map((column) => cell(row[column] ?? "")))], "csv");
}
