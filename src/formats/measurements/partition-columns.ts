import { columnKey, findColumn, findNamedColumn } from "../columns.js";
import { NEUTRAL_WORDS } from "./measurement-columns.js";

export type PartitionName = "logD" | "logP";

/** A column of logD or logP values, with the pH if its name gives one, as in `logD7.4` or `log D (pH 2)`. */
export interface PartitionColumn {
  position: number;
  pH?: number;
}

const NAMES = { logD: /^logd(ow|oct)?(at)?(ph)?\d{0,4}$/, logP: /^log(p(ow|oct)?|kow)$/ };

function pHIn(name: string): number | undefined {
  const [, whole, decimals] = /(?:pH|log[\s_]*D)[\s_=(@]*(\d+)(?:[.,_](\d+))?/i.exec(name) ?? [];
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
  const isNamed = (name: string) =>
    NAMES[property].test(columnKey(name).replace(NEUTRAL_WORDS, "")) && !/[Δδσ±]/.test(name);
  const positions =
    valueName === undefined
      ? names.flatMap((name, position) => (isNamed(name) ? position : []))
      : [findNamedColumn(names, valueName)].filter((position) => position >= 0);
  return positions.map((position) => ({
    position,
    pH: property === "logD" ? pHIn(names[position]) : undefined,
  }));
}

export const findPHColumn = (names: string[]): number => findColumn(names, [/^(buffer|assay)?ph$/]);
