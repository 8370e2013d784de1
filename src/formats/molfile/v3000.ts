import { type ConnectionTable, type DrawnAtom, type DrawnBond, numbering, type Renumber } from "./table.js";

const PREFIX = "M  V30 ";
/** With the prefix and a continuation mark, the 80 characters that the format allows. */
const LINE_CONTENT = 72;

const without = (words: readonly string[], keys: RegExp): string[] =>
  words.filter((word) => !keys.test(word));

/** `lines` run from the counts line to the line before `M  END`. */
export function readV3000([counts, ...lines]: string[]): ConnectionTable {
  const entries = lines
    .join("\n")
    .replaceAll(`-\n${PREFIX}`, "")
    .split("\n")
    .filter((line) => line.startsWith(PREFIX))
    .map((line) => line.slice(PREFIX.length).trim());
  const takeBlock = (name: string): string[][] => {
    const start = entries.indexOf(`BEGIN ${name}`);
    const block = start < 0 ? [] : entries.splice(start, entries.indexOf(`END ${name}`) - start + 1);
    return block.slice(1, -1).map((entry) => entry.split(/\s+/));
  };
  const [atomRows, bondRows] = [takeBlock("ATOM"), takeBlock("BOND")];
  const atoms = atomRows.map((row): DrawnAtom => ({ symbol: row[1], position: row.slice(2, 5).map(Number) }));
  // The numbers in this format are labels, which need not be in order.
  const atomsByLabel = new Map(atomRows.map(([label], index) => [Number(label), atoms[index]]));
  const bonds = bondRows.map(([, order, first, second]): DrawnBond => ({
    atoms: [atomsByLabel.get(Number(first))!, atomsByLabel.get(Number(second))!],
    order: Number(order),
  }));
  const bondsByLabel = new Map(bondRows.map(([label], index) => [Number(label), bonds[index]]));

  return {
    atoms: [...atoms],
    bonds: [...bonds],
    isLabelled: (atom) => atomRows[atoms.indexOf(atom)].some((word) => word.startsWith("MASS=")),
    write() {
      const [atomNumbers, bondNumbers] = [numbering(this.atoms), numbering(this.bonds)];
      const atomEntries = this.atoms.map((atom, index) =>
        [index + 1, ...atomWords(atom, atomRows[atoms.indexOf(atom)])].join(" "),
      );
      const bondEntries = this.bonds.map((bond, index) => {
        const drawn = bondRows[bonds.indexOf(bond)]?.slice(4) ?? [];
        const options = [
          ...(bond.mark ? without(drawn, /^CFG=/) : drawn),
          ...(bond.mark === "crossed" ? ["CFG=2"] : []),
        ];
        return [index + 1, bond.order, ...bond.atoms.map((atom) => atomNumbers.get(atom)), ...options].join(
          " ",
        );
      });
      const rest = renumbered(
        entries,
        (old) => atomNumbers.get(atomsByLabel.get(old)),
        (old) => bondNumbers.get(bondsByLabel.get(old)),
      );
      const written = rest.flatMap((entry) => {
        if (!entry.startsWith("COUNTS")) return [entry];
        const [, , , groups, ...others] = entry.split(/\s+/);
        const sizes = [this.atoms.length, this.bonds.length, rest.includes("BEGIN SGROUP") ? groups : 0];
        return [
          ["COUNTS", ...sizes, ...others].join(" "),
          ...block("ATOM", atomEntries),
          ...block("BOND", bondEntries),
        ];
      });
      return [counts, ...written.flatMap(wrapped)];
    },
  };
}

const block = (name: string, entries: string[]): string[] =>
  entries.length > 0 ? [`BEGIN ${name}`, ...entries, `END ${name}`] : [];

function wrapped(entry: string): string[] {
  if (entry.length <= LINE_CONTENT) return [PREFIX + entry];
  return [`${PREFIX}${entry.slice(0, LINE_CONTENT)}-`, ...wrapped(entry.slice(LINE_CONTENT))];
}

function atomWords(
  { symbol, position, charge, isChanged, isFlat }: DrawnAtom,
  drawn: string[] = [],
): string[] {
  const place = position.map((value, axis) =>
    Number(drawn[2 + axis]) === value ? drawn[2 + axis] : value.toFixed(4),
  );
  let options = without(drawn.slice(6), isChanged ? /^(CHG|VAL|HCOUNT)=/ : /^CHG=/);
  if (isFlat) options = without(options, /^CFG=/);
  return [symbol, ...place, drawn[5] ?? "0", ...(charge ? [`CHG=${charge}`] : []), ...options];
}

/** Stereo groups and S-groups. If an S-group has lost all its atoms, S-groups are left out. */
function renumbered(entries: readonly string[], atom: Renumber, bond: Renumber): string[] {
  const updated = entries.map((entry) =>
    entry
      .replace(/\b(P?ATOMS|[XC]?BONDS)=\(\s*\d+([\d\s]*)\)/g, (_, key: string, list: string) => {
        const renumber = key.endsWith("ATOMS") ? atom : bond;
        const members = (list.match(/\d+/g) ?? []).flatMap((old) => renumber(Number(old)) ?? []);
        return `${key}=(${[members.length, ...members].join(" ")})`;
      })
      .replace(/\bCSTATE=\(4 (\d+)/g, (_, old: string) => `CSTATE=(4 ${bond(Number(old)) ?? 0}`)
      .replace(
        /\bSAP=\(3 (\d+) (\d+)/g,
        (_, own: string, leaving: string) => `SAP=(3 ${atom(Number(own)) ?? 0} ${atom(Number(leaving)) ?? 0}`,
      ),
  );
  const isEmpty = (entry: string) => /\bATOMS=\(0\)/.test(entry);
  const [start, end] = [updated.indexOf("BEGIN SGROUP"), updated.indexOf("END SGROUP")];
  if (start >= 0 && updated.slice(start, end).some(isEmpty)) updated.splice(start, end - start + 1);
  return updated.filter((entry) => !isEmpty(entry));
}
