/** What one cell of a file of measurements says. */
import { columnKey, quote } from "../columns.js";
import type { StructureRecord } from "../record.js";

export class CellError extends Error {}

const MISSING = /^(|-|–|—|na|n\/a|#n\/a|nan|nd|n\.d\.|none|null)$/i;
const NUMBER = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const STEP = /^([+-]?\d+)(?:[.,]0+)?(?:\s*(?:>>|->|→|to|\/)\s*([+-]?\d+))?$/i;

export function numberInCell(text: string, column: string): number {
  if (!NUMBER.test(text))
    throw new CellError(`${quote(column)} holds ${quote(text)}, which is not one number.`);
  // No pKa reaches a thousand, so a comma is always a decimal mark.
  return Number(text.replace(",", "."));
}

export function parseStep(text: string, column: string): number {
  const step = STEP.exec(text);
  if (step && (step[2] === undefined || Number(step[1]) - Number(step[2]) === 1)) return Number(step[1]);
  throw new CellError(
    `${quote(column)} holds ${quote(text)}; expected the charge before the proton leaves, as "1" or "1>>0".`,
  );
}

export function parseAtom(text: string, column: string, firstAtom: number): number {
  const atom = numberInCell(text, column);
  if (Number.isInteger(atom) && atom >= firstAtom) return atom - firstAtom;
  throw new CellError(`${quote(column)} holds ${quote(text)}; expected an atom, counting from ${firstAtom}.`);
}

/** The text of a cell, or undefined if it is absent or marked as missing. */
export function cellOf({ fields }: StructureRecord, position: number): string | undefined {
  const text = fields[position]?.[1].trim().replaceAll("−", "-") ?? "";
  return MISSING.test(text) ? undefined : text;
}

const BOUND = /^[\s'"]*([<>]{1,2}=?|[≤≥])[\s'"]*$/;
const QUALIFIER = /^(.*)(relation|qualifier|modifier|operator|prefix)$/;

/** Databases export ">10" as a number and, in another column, its sign. That of "IC50 qualifier" is not this one's. */
export function checkIsNoBound({ fields }: StructureRecord, position: number, property: string): void {
  for (const [column, text] of fields) {
    const subject = BOUND.test(text) ? QUALIFIER.exec(columnKey(column))?.[1] : undefined;
    if (subject === undefined) continue;
    const own = ["", "standard", "result", "value", columnKey(property), columnKey(fields[position][0])];
    if (own.includes(subject))
      throw new CellError(`${quote(column)} holds ${quote(text)}, so the value is only a bound.`);
  }
}

const ZERO_CELSIUS = 273.15;

/** In °C. Undefined for room temperature, which is the default. */
export function parseTemperature(text: string, column: string): number | undefined {
  if (/^(r\.?t\.?|room temp(erature)?|ambient)$/i.test(text)) return undefined;
  const unit = /([°º] ?c?|[℃ck])$/i.exec(text)?.[0] ?? "";
  const degrees = numberInCell(text.slice(0, text.length - unit.length).trim(), column);
  return /k$/i.test(unit || columnKey(column)) ? Number((degrees - ZERO_CELSIUS).toFixed(2)) : degrees;
}

/** In mol/L. The name of a salt may follow the unit, as in "0.15 M KCl". */
export function parseIonicStrength(text: string, column: string): number {
  const unit = /(m?M|m?mol\/L)( \(?(KCl|NaCl|KNO3|NaNO3|NaClO4)\)?)?$/i.exec(text);
  const amount = numberInCell(text.slice(0, unit?.index).trim(), column);
  return /mm(ol\/?l)?(kcl|nacl)?$/i.test(unit?.[1] ?? columnKey(column)) ? amount / 1000 : amount;
}
