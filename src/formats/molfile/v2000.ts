import { type ConnectionTable, type DrawnAtom, type DrawnBond, numbering, type Renumber } from "./table.js";

const PAIRS_PER_LINE = 8;
const ATOM_VALUES = /^M {2}(ISO|RAD)/;
const S_GROUP = /^(M {2}(S[A-Z]{2}|CRS)|G {2})/;
/** Where the fields of an atom's line start. */
const ATOM = { symbol: 31, mass: 34, charge: 36, parity: 39, hydrogens: 42, valence: 48 };
const NEW_HYDROGEN = `${" ".repeat(ATOM.symbol)}H   0${"  0".repeat(11)}`;

const field = (value: number): string => String(value).padStart(3);
const numberAt = (line: string, start: number, width = 3): number => Number(line.slice(start, start + width));
const numbersFrom = (line: string, start: number): number[] =>
  line.slice(start).trim().split(/\s+/).map(Number);

function put(line: string, start: number, text: string): string {
  return line.slice(0, start).padEnd(start) + text + line.slice(start + text.length);
}

/** Short lines are allowed, and a field that is not there is already 0. */
const cleared = (line: string, start: number): string =>
  line.length > start ? put(line, start, "  0") : line;

function pairsOf(line: string): [atom: number, value: number][] {
  const numbers = numbersFrom(line, 9);
  return Array.from({ length: numberAt(line, 6) }, (_, pair) => [numbers[2 * pair], numbers[2 * pair + 1]]);
}

function pairLines(kind: string, pairs: readonly (readonly number[])[]): string[] {
  return Array.from({ length: Math.ceil(pairs.length / PAIRS_PER_LINE) }, (_, line) => {
    const own = pairs.slice(line * PAIRS_PER_LINE, (line + 1) * PAIRS_PER_LINE);
    return `${kind}${field(own.length)}${own
      .flat()
      .map((value) => ` ${field(value)}`)
      .join("")}`;
  });
}

/** `lines` run from the counts line to the line before `M  END`. */
export function readV2000([counts, ...lines]: string[]): ConnectionTable {
  const atomLines = lines.splice(0, numberAt(counts, 0));
  const bondLines = lines.splice(0, numberAt(counts, 3));
  const atoms = atomLines.map((line): DrawnAtom => ({
    symbol: line.slice(ATOM.symbol, ATOM.mass).trim(),
    position: positionIn(line),
  }));
  const bonds = bondLines.map((line): DrawnBond => ({
    atoms: [atoms[numberAt(line, 0) - 1], atoms[numberAt(line, 3) - 1]],
    order: numberAt(line, 6),
  }));
  const isotopes = lines.filter((line) => line.startsWith("M  ISO")).flatMap(pairsOf);

  return {
    atoms: [...atoms],
    bonds: [...bonds],
    isLabelled(atom) {
      const index = atoms.indexOf(atom);
      return (
        numberAt(atomLines[index], ATOM.mass, 2) !== 0 || isotopes.some(([number]) => number === index + 1)
      );
    },
    write() {
      const [atomNumbers, bondNumbers] = [numbering(this.atoms), numbering(this.bonds)];
      const charges = this.atoms.flatMap(({ charge }, index) => (charge ? [[index + 1, charge]] : []));
      return [
        field(this.atoms.length) + field(this.bonds.length) + counts.slice(6),
        ...this.atoms.map((atom) => writeAtom(atom, atomLines[atoms.indexOf(atom)])),
        ...this.bonds.map((bond) => {
          const ends = bond.atoms.map((atom) => field(atomNumbers.get(atom)!)).join("");
          const line = put(bondLines[bonds.indexOf(bond)] ?? "  0".repeat(4), 0, ends + field(bond.order));
          return bond.mark ? put(line, 9, field(bond.mark === "crossed" ? 3 : 0)) : line;
        }),
        ...pairLines("M  CHG", charges),
        ...renumbered(
          lines,
          (old) => atomNumbers.get(atoms[old - 1]),
          (old) => bondNumbers.get(bonds[old - 1]),
        ),
      ];
    },
  };
}

function positionIn(line: string): number[] {
  return [0, 10, 20].map((start) => numberAt(line, start, 10));
}

function writeAtom({ position, charge = 0, isChanged, isFlat }: DrawnAtom, drawn?: string): string {
  let line = drawn ?? NEW_HYDROGEN;
  if (!drawn || positionIn(drawn).some((value, axis) => value !== position[axis])) {
    line = put(line, 0, position.map((value) => value.toFixed(4).padStart(10)).join(""));
  }
  // Some docking programs read only this older field, where +1 is 3 and -1 is 5. A 4 marks a radical.
  if (isChanged || (charge !== 0 && numberAt(line, ATOM.charge) === 0)) {
    line = put(line, ATOM.charge, field(charge !== 0 && Math.abs(charge) <= 3 ? 4 - charge : 0));
  }
  if (isChanged) line = cleared(cleared(line, ATOM.hydrogens), ATOM.valence);
  return isFlat ? cleared(line, ATOM.parity) : line;
}

/** The property lines without their charges. If an S-group has lost all its atoms, S-groups are left out. */
function renumbered(lines: readonly string[], atom: Renumber, bond: Renumber): string[] {
  const remaining = (line: string, renumber: Renumber) =>
    numbersFrom(line, 13).flatMap((old) => renumber(old) ?? []);
  const hasEmptyGroup = lines.some((line) => line.startsWith("M  SAL") && remaining(line, atom).length === 0);
  const isAlias = (line = "") => /^A {2}[ \d]{3}/.test(line);

  return lines.flatMap((line, position) => {
    // An alias has its text on the next line.
    if (isAlias(lines[position - 1])) return atom(numberAt(lines[position - 1], 3)) ? [line] : [];
    if (isAlias(line) || line.startsWith("V  ")) {
      const number = atom(numberAt(line, 3));
      return number ? [put(line, 3, field(number))] : [];
    }
    if (/^M {2}(CHG|ZCH|HYD)/.test(line) || (hasEmptyGroup && S_GROUP.test(line))) return [];
    if (ATOM_VALUES.test(line)) {
      return pairLines(
        line.slice(0, 6),
        pairsOf(line).flatMap(([old, value]) => (atom(old) ? [[atom(old)!, value]] : [])),
      );
    }
    if (/^M {2}(SAL|SPA|SBL)/.test(line)) {
      const members = remaining(line, line.startsWith("M  SBL") ? bond : atom);
      return [
        line.slice(0, 10) + field(members.length) + members.map((number) => ` ${field(number)}`).join(""),
      ];
    }
    if (line.startsWith("M  SBV")) {
      const number = bond(numberAt(line, 11));
      return number ? [put(line, 11, field(number))] : [];
    }
    if (line.startsWith("M  SAP")) {
      return [
        [14, 18].reduce((text, start) => put(text, start, field(atom(numberAt(line, start)) ?? 0)), line),
      ];
    }
    return [line];
  });
}
