import { columnKey, findNamedColumn } from "../columns.js";
import { findCondition, NEUTRAL_WORDS } from "./measurement-columns.js";

export type PartitionName = "logD" | "logP";

/** A column of logD or logP values, with the pH if its name gives one, as in `logD7.4` or `log D (pH 2)`. */
export interface PartitionColumn {
  position: number;
  pH?: number;
}

/** With no number, "logD pH" holds the pH of a logD. */
const NAMES = { logD: /^logd(ow|oct)?((at)?(ph)?\d{1,4})?$/, logP: /^log(p(ow|oct)?|kow)$/ };
const PH_COLUMN = /^(logd|buffer)?ph(of)?(the)?(logd|buffer)?$/;

const isNamedFor = (property: PartitionName, name: string): boolean =>
  NAMES[property].test(columnKey(name).replace(NEUTRAL_WORDS, "")) && !/[Δδσ±]/.test(name);

function pHIn(name: string): number | undefined {
  // In a name that says nothing else, the only number is the pH.
  const lead = isNamedFor("logD", name) ? "" : String.raw`(?:pH|log[\s_]*D)[\s_=(@:-]*`;
  const [, whole, decimals] = new RegExp(String.raw`${lead}(\d+)(?:[.,_](\d+))?`, "i").exec(name) ?? [];
  if (whole === undefined) return undefined;
  // "logD74" has lost its point.
  return decimals === undefined && Number(whole) > 14
    ? Number(whole) / 10
    : Number(`${whole}.${decimals ?? 0}`);
}

export function findPartitionColumns(
  names: string[],
  property: PartitionName,
  valueName?: string,
): PartitionColumn[] {
  const positions =
    valueName === undefined
      ? names.flatMap((name, position) => (isNamedFor(property, name) ? position : []))
      : [findNamedColumn(names, valueName)].filter((position) => position >= 0);
  return positions.map((position) => ({
    position,
    pH: property === "logD" ? pHIn(names[position]) : undefined,
  }));
}

export const findPHColumn = (names: string[]): number => findCondition(names, [/^ph$/, PH_COLUMN]);
