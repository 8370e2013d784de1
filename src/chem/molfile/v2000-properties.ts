/** The lines between a V2000 table's bonds and its `M  END`. */
import type { Renumbering } from "./table.js";
import { field, numberAt, numbersFrom, pairLines, pairsOf, put } from "./v2000-fields.js";

/** These take up the next line too, whose text could be anything. */
const TWO_LINES = /^[AG] {2}[ \d]{3}/;
const ATOM_PAIRS = /^M {2}(ISO|RAD|APO|HYD)/;
const GROUP_PAIRS = /^M {2}(STY|SST|SLB|SCN|SNC|SBT|SPL)/;
const ONE_GROUP = /^M {2}(SAL|SBL|SPA|SMT|SDI|SBV|SDT|SDD|SCD|SED|SAP|SCL)/;
const ATTACHMENT_WIDTH = 11;

/** One text for each property. */
export function propertiesOf(lines: readonly string[]): string[] {
  const properties: string[] = [];
  for (let next = 0; next < lines.length; next++) {
    properties.push(TWO_LINES.test(lines[next]) ? `${lines[next]}\n${lines[++next] ?? ""}` : lines[next]);
  }
  return properties;
}

export function aliasesOf(properties: readonly string[]): Map<number, string> {
  const aliases = properties.filter((text) => text.startsWith("A  "));
  return new Map(aliases.map((text) => [numberAt(text, 3), text.slice(text.indexOf("\n")).trim()]));
}

/** Marvin counts the hydrogens of an aromatic atom in an S-group. */
export function implicitHydrogensOf(properties: readonly string[]): Map<number, number> {
  return new Map(
    properties.flatMap((line) => {
      const count = /^M {2}SED.{4} IMPL_H(\d)/.exec(line)?.[1];
      return count ? membersOf(properties, groupOf(line)).map((atom) => [atom, Number(count)] as const) : [];
    }),
  );
}

const groupOf = (line: string): number => numberAt(line, 7);

function membersOf(properties: readonly string[], group: number): number[] {
  return properties.flatMap((line) =>
    line.startsWith("M  SAL") && groupOf(line) === group ? numbersFrom(line, 13) : [],
  );
}

/** All but S-groups that have lost all their atoms, and abbreviations and hydrogen counts that an edit has made wrong. */
function lastingGroups(properties: readonly string[], { atom, isEdited }: Renumbering): Set<number> {
  const lasting = new Set<number>();
  const types = properties.filter((line) => line.startsWith("M  STY")).join("\n");
  for (const [, number, type] of types.matchAll(/(\d+) +([A-Z]{3})/g)) {
    const members = membersOf(properties, Number(number));
    const spellsAtoms =
      ["SUP", "MUL"].includes(type) ||
      properties.some((line) => line.startsWith(`M  SED ${field(number)} IMPL_H`));
    const isStale = members.length > 0 && (!members.some(atom) || (spellsAtoms && members.some(isEdited)));
    if (!isStale) lasting.add(Number(number));
  }
  return lasting;
}

/** Without charges, and without any kind of line whose numbers are not known to mean atoms or bonds. */
export function renumbered(properties: readonly string[], renumbering: Renumbering): string[] {
  const { atom, isEdited } = renumbering;
  const lasting = lastingGroups(properties, renumbering);
  return properties.flatMap((text) => {
    const kind = text.slice(0, 6);
    if (/^([AV] {2}|M {2}ZZC)/.test(text)) {
      const start = kind === "M  ZZC" ? 7 : 3;
      const number = atom(numberAt(text, start));
      return number ? put(text, start, field(number)) : [];
    }
    if (ATOM_PAIRS.test(text)) {
      const pairs = pairsOf([text], kind).filter(
        ([old]) => atom(old) && !(kind === "M  HYD" && isEdited(old)),
      );
      return pairLines(
        kind,
        pairs.map(([old, value]) => [atom(old)!, value]),
      );
    }
    if (GROUP_PAIRS.test(text)) {
      const pairs = [...text.slice(9).matchAll(/(\d+) +(\w+)/g)].filter(
        ([, group, value]) => lasting.has(Number(group)) && (kind !== "M  SPL" || lasting.has(Number(value))),
      );
      return pairLines(
        kind,
        pairs.map(([, group, value]) => [group, kind === "M  SCN" ? value.padEnd(3) : value]),
      );
    }
    if (text.startsWith("M  SDS EXP")) {
      return listLine(
        text,
        numbersFrom(text, 13).filter((group) => lasting.has(group)),
      );
    }
    return ONE_GROUP.test(text) && lasting.has(groupOf(text)) ? renumberedInGroup(text, renumbering) : [];
  });
}

function listLine(line: string, members: readonly number[]): string[] {
  return members.length > 0 ? [line.slice(0, 10) + [members.length, ...members].map(field).join(" ")] : [];
}

function renumberedInGroup(line: string, { atom, bond }: Renumbering): string[] {
  if (/^M {2}(SAL|SPA|SBL)/.test(line)) {
    const renumber = line.startsWith("M  SBL") ? bond : atom;
    return listLine(
      line,
      numbersFrom(line, 13).flatMap((old) => renumber(old) ?? []),
    );
  }
  if (line.startsWith("M  SBV")) {
    const number = bond(numberAt(line, 11));
    return number ? [put(line, 11, field(number))] : [];
  }
  if (!line.startsWith("M  SAP")) return [line];
  if (line.trimEnd().length < 11 + numberAt(line, 10) * ATTACHMENT_WIDTH) return [];
  const starts = Array.from({ length: numberAt(line, 10) }, (_, point) => 14 + point * ATTACHMENT_WIDTH);
  return [
    starts
      .flatMap((start) => [start, start + 4])
      .reduce((text, start) => put(text, start, field(atom(numberAt(line, start)) ?? 0)), line),
  ];
}
