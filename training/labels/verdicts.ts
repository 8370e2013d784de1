/** Model-labelled verdicts on the measured values that cross-validation misses. training/review lists those. */
import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import type { Parent } from "#src/chem/parent/parent.js";
import { packagePath } from "#src/package-path.js";

/** `right` and `step` name the step that the value belongs to; `step` says that we had it on another. */
export type Verdict =
  | { readonly verdict: "right" | "step"; readonly fromCharge: number }
  | { readonly verdict: "wrong" | "unsure" };

/** The nearest whole unit tells a molecule's values apart, without copying them into the repository. */
export const verdictKey = ({ inchiKey }: Pick<Parent, "inchiKey">, pKa: number): string =>
  `${inchiKey}@${Math.round(pKa)}`;

export function loadVerdicts(): Map<string, Verdict> {
  const table = readFileSync(packagePath("training/labels/verdicts.tsv"));
  const rows = parse<Record<string, string>>(table, { delimiter: "\t", columns: true });
  return new Map(
    rows.map(({ key, verdict, fromCharge }) => [key, { verdict, fromCharge: Number(fromCharge) } as Verdict]),
  );
}
