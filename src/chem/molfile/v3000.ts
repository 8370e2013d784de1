import {
  type ConnectionTable,
  type DrawnAtom,
  type DrawnBond,
  numbering,
  type Renumbering,
  renumbering,
  WEDGES,
} from "./table.js";

const PREFIX = "M  V30 ";
/** With the prefix and a continuation mark, the 80 characters that the format allows. */
const LINE_CONTENT = 72;

const MARKS = { none: [], up: ["CFG=1"], crossed: ["CFG=2"], down: ["CFG=3"] };

const optionOf = (row: readonly string[], key: string): number =>
  Number(row.find((word) => word.startsWith(`${key}=`))?.slice(key.length + 1) ?? 0);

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
  // Marvin counts the hydrogens of an aromatic atom in an S-group.
  const implicit = new Map(
    entries.flatMap((entry) => {
      const [, label, count] = /ATOMS=\(1 (\d+)\).*IMPL_H(\d)/.exec(entry) ?? [];
      return label ? [[label, Number(count)]] : [];
    }),
  );
  const atoms = atomRows.map((row): DrawnAtom => ({
    symbol: row[1],
    position: row.slice(2, 5).map(Number),
    charge: optionOf(row, "CHG"),
    // None is written as -1.
    statedHydrogens: optionOf(row, "HCOUNT") ? Math.max(0, optionOf(row, "HCOUNT")) : implicit.get(row[0]),
    isIsotope: optionOf(row, "MASS") !== 0,
  }));
  // The numbers in this format are labels, which need not be in order.
  const atomsByLabel = new Map(atomRows.map(([label], index) => [Number(label), atoms[index]]));
  const bonds = bondRows.map(([, order, first, second, ...options]): DrawnBond => ({
    atoms: [atomsByLabel.get(Number(first))!, atomsByLabel.get(Number(second))!],
    order: Number(order),
    wedge: WEDGES.find((wedge) => options.includes(MARKS[wedge][0])),
  }));
  const bondsByLabel = new Map(bondRows.map(([label], index) => [Number(label), bonds[index]]));

  return {
    atoms: [...atoms],
    bonds: [...bonds],
    isMisread:
      atomRows.some((row) => optionOf(row, "HCOUNT")) || bondRows.some((row) => optionOf(row, "TOPO")),
    hasLinkNodes: entries.some((entry) => entry.startsWith("LINKNODE")),
    write() {
      const atomNumbers = numbering(this.atoms);
      const atomEntries = this.atoms.map((atom, index) =>
        [index + 1, ...atomWords(atom, atomRows[atoms.indexOf(atom)])].join(" "),
      );
      const bondEntries = this.bonds.map((bond, index) => {
        const drawn = without(bondRows[bonds.indexOf(bond)]?.slice(4) ?? [], /^TOPO=/);
        const options = bond.mark ? [...without(drawn, /^CFG=/), ...MARKS[bond.mark]] : drawn;
        const ends = bond.atoms.map((atom) => atomNumbers.get(atom));
        return [index + 1, bond.order, ...ends, ...options].join(" ");
      });
      let rest = renumbered(entries, renumbering(this, atomsByLabel, bondsByLabel));
      const isGrouped = rest.some((entry) => /STE(RAC|REL)/.test(entry));
      if (this.racemic && !isGrouped)
        rest = asRacemate(
          rest,
          this.racemic.map((atom) => atomNumbers.get(atom)!),
        );
      const written = rest.flatMap((entry) => {
        if (!entry.startsWith("COUNTS")) return [entry];
        const groups = Math.max(0, rest.indexOf("END SGROUP") - rest.indexOf("BEGIN SGROUP") - 1);
        const [, , , , features = 0, chiral = 0, ...others] = entry.split(/\s+/);
        const sizes = [
          this.atoms.length,
          this.bonds.length,
          groups,
          features,
          this.racemic && !isGrouped ? 0 : this.isChiral ? 1 : chiral,
        ];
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
  let options = without(drawn.slice(6), isChanged ? /^(CHG|VAL|HCOUNT)=/ : /^(CHG|HCOUNT)=/);
  if (isFlat) options = without(options, /^CFG=/);
  return [symbol, ...place, drawn[5] ?? "0", ...(charge ? [`CHG=${charge}`] : []), ...options];
}

function asRacemate(entries: readonly string[], centres: readonly number[]): string[] {
  const others = entries.filter((entry) => !/STEABS|^(BEGIN|END) COLLECTION/.test(entry));
  const group = `MDLV30/STERAC1 ATOMS=(${[centres.length, ...centres].join(" ")})`;
  const collections = others.filter((entry) => entry.startsWith("MDLV30/"));
  return others.flatMap((entry) => {
    if (entry === "END CTAB") return [...block("COLLECTION", [...collections, group]), entry];
    return collections.includes(entry) ? [] : entry;
  });
}

/** Without groups that have lost all their atoms, or abbreviations and hydrogen counts that an edit has made wrong. */
function renumbered(entries: readonly string[], { atom, bond, isEdited }: Renumbering): string[] {
  const isStale = (entry: string): boolean => {
    const members = /\bATOMS=\(\s*\d+([\d\s]*)\)/.exec(entry)?.[1].match(/\d+/g)?.map(Number);
    return (
      !!members && (!members.some(atom) || (/^\d+ (SUP|MUL) |IMPL_H/.test(entry) && members.some(isEdited)))
    );
  };
  const updated = entries
    .filter((entry) => !isStale(entry))
    .map((entry) =>
      entry
        .replace(/\b(P?ATOMS|[XC]?BONDS)=\(\s*\d+([\d\s]*)\)/g, (_, key: string, list: string) => {
          const renumber = key.endsWith("ATOMS") ? atom : bond;
          const members = (list.match(/\d+/g) ?? []).flatMap((old) => renumber(Number(old)) ?? []);
          return `${key}=(${[members.length, ...members].join(" ")})`;
        })
        .replace(/\bCSTATE=\(4 (\d+)/g, (_, old: string) => `CSTATE=(4 ${bond(Number(old)) ?? 0}`)
        .replace(
          /\bSAP=\(3 (\d+) (\d+)/g,
          (_, own: string, leaving: string) =>
            `SAP=(3 ${atom(Number(own)) ?? 0} ${atom(Number(leaving)) ?? 0}`,
        ),
    );
  const isEmptyBlock = (start: number) =>
    updated[start]?.replace(/^BEGIN/, "END") === updated[start + 1] && updated[start].startsWith("BEGIN");
  return updated.filter((_, position) => !isEmptyBlock(position) && !isEmptyBlock(position - 1));
}
