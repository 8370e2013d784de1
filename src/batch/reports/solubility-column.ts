import { RequestError } from "../../errors.js";
import { fieldNames, findNamedColumn, quote } from "../../formats/columns.js";
import type { Field } from "../../formats/record.js";
import { checkBetween, checkPH } from "../../prediction/limits.js";
import type { Warning } from "../../prediction/record/record.js";
import type { Prediction } from "../../prediction/views/prediction.js";
import { LOG_SOLUBILITY_RANGE, Solubility } from "../../prediction/views/solubility.js";

export interface SolubilityOptions {
  /** In log10 mol/L, or the name of the column that holds it. It is the intrinsic value, unless it has a pH. */
  readonly solubility?: number | string;
  /** The pH at which `solubility` was measured. */
  readonly solubilityPH?: number;
}

export function checkSolubilityOptions({ solubility, solubilityPH }: SolubilityOptions): void {
  if (typeof solubility === "number")
    checkBetween("The solubility in log10 mol/L", solubility, LOG_SOLUBILITY_RANGE);
  if (solubilityPH === undefined) return;
  checkPH(solubilityPH, "The pH of the solubility");
  if (solubility === undefined)
    throw new RequestError("BAD_USER_INPUT", "The pH of a solubility was given, but no solubility.");
}

/** An empty cell gives nothing, and a bad one a warning: the record's pKa values are still good. */
export function solubilityOf(
  molecule: Prediction,
  fields: readonly Field[],
  { solubility, solubilityPH }: SolubilityOptions,
): { curve?: Solubility; warning?: Warning } {
  if (solubility === undefined) return {};
  const from = (value: number) => ({
    curve: new Solubility(
      molecule,
      solubilityPH === undefined ? { intrinsic: value } : { measured: value, measuredAt: solubilityPH },
    ),
  });
  if (typeof solubility === "number") return from(solubility);

  const unusable = (message: string) => ({ warning: { code: "NO_SOLUBILITY", message } });
  const cell = fields[findNamedColumn(fieldNames(fields), solubility)]?.[1].trim();
  if (cell === undefined) return unusable(`The record has no ${quote(solubility)}.`);
  if (cell === "") return {};
  const value = Number(cell.replace(",", ".").replace("−", "-"));
  const { min, max } = LOG_SOLUBILITY_RANGE;
  if (value >= min && value <= max) return from(value);
  return unusable(`The solubility ${quote(cell)} is not a number from ${min} to ${max}, in log10 mol/L.`);
}
