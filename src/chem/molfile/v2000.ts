import {
  type ConnectionTable,
  type DrawnAtom,
  type DrawnBond,
  numbering,
  renumbering,
  WEDGES,
} from "./table.js";
import { field, numberAt, type NumberedValue, pairLines, pairsOf, put } from "./v2000-fields.js";
import { aliasesOf, implicitHydrogensOf, propertiesOf, renumbered } from "./v2000-properties.js";

/** Where the fields of each kind of line start. */
const COUNTS = { atoms: 0, bonds: 3, chiral: 12, version: 30 };
const ATOM = { symbol: 31, mass: 34, charge: 36, parity: 39, hydrogens: 42, valence: 48 };
const BOND = { order: 6, mark: 9, topology: 15 };
const MARKS = { none: 0, up: 1, crossed: 3, down: 6 };
/** In an atom's charge field, where +1 is 3 and -1 is 5. */
const RADICAL = 4;
const DOUBLET = 2;

/** Short lines are allowed, and a field that is not there is already 0. */
const cleared = (line: string, start: number): string =>
  numberAt(line, start) === 0 ? line : put(line, start, "  0");

const byNumber = <Item>(items: readonly Item[]) => new Map(items.map((item, index) => [index + 1, item]));

/** `lines` run from the counts line to the line before `M  END`. */
export function readV2000([counts, ...lines]: string[]): ConnectionTable {
  const atomLines = lines.splice(0, numberAt(counts, COUNTS.atoms)).map(aligned);
  const bondLines = lines.splice(0, numberAt(counts, COUNTS.bonds));
  const properties = propertiesOf(lines);
  // One such line overrules the charges and radicals of the whole atom block.
  const isOverruled = properties.some((line) => /^M {2}(CHG|RAD)/.test(line));
  const codes = atomLines.map((line) => (isOverruled ? 0 : numberAt(line, ATOM.charge)));
  const radicals = codes.flatMap((code, index): NumberedValue[] =>
    code === RADICAL ? [[index + 1, DOUBLET]] : [],
  );
  const charges = new Map([...pairsOf(properties, "M  CHG"), ...pairsOf(properties, "M  ZCH")]);
  const isotopes = new Map(pairsOf(properties, "M  ISO"));
  const [aliases, implicit] = [aliasesOf(properties), implicitHydrogensOf(properties)];

  const atoms = atomLines.map((line, index): DrawnAtom => {
    const oneMoreThanHydrogens = numberAt(line, ATOM.hydrogens);
    return {
      symbol: line.slice(ATOM.symbol, ATOM.mass).trim(),
      position: positionIn(line),
      charge: charges.get(index + 1) ?? (codes[index] ? RADICAL - codes[index] : 0),
      statedHydrogens: oneMoreThanHydrogens ? oneMoreThanHydrogens - 1 : implicit.get(index + 1),
      alias: aliases.get(index + 1),
      isIsotope: isotopes.has(index + 1) || numberAt(line, ATOM.mass, 2) !== 0,
    };
  });
  const bonds = bondLines.map((line): DrawnBond => ({
    atoms: [atoms[numberAt(line, 0) - 1], atoms[numberAt(line, 3) - 1]],
    order: numberAt(line, BOND.order),
    wedge: WEDGES.find((wedge) => MARKS[wedge] === numberAt(line, BOND.mark)),
  }));
  const hasVersion = counts.includes("V2000");

  return {
    atoms: [...atoms],
    bonds: [...bonds],
    isMisread:
      !hasVersion ||
      radicals.length > 0 ||
      atomLines.some((line) => numberAt(line, ATOM.hydrogens) > 0) ||
      bondLines.some((line) => numberAt(line, BOND.topology) > 0),
    hasLinkNodes: properties.some((line) => line.startsWith("M  LIN")),
    write() {
      const numbers = numbering(this.atoms);
      const sizes = field(this.atoms.length) + field(this.bonds.length);
      const head = put(
        hasVersion
          ? counts
          : `${counts.slice(0, 15)}${"  0".repeat(8)}`.slice(0, COUNTS.version) + "999 V2000",
        0,
        sizes,
      );
      return [
        this.racemic
          ? cleared(head, COUNTS.chiral)
          : this.isChiral
            ? put(head, COUNTS.chiral, field(1))
            : head,
        ...this.atoms.map((atom) => writeAtom(atom, atomLines[atoms.indexOf(atom)])),
        ...this.bonds.map((bond) => {
          const ends = bond.atoms.map((atom) => field(numbers.get(atom)!)).join("");
          const drawn = cleared(bondLines[bonds.indexOf(bond)] ?? "  0".repeat(4), BOND.topology);
          const line = put(drawn, 0, ends + field(bond.order));
          return bond.mark ? put(line, BOND.mark, field(MARKS[bond.mark])) : line;
        }),
        ...pairLines(
          "M  CHG",
          this.atoms.flatMap(({ charge }, index) => (charge ? [[index + 1, charge]] : [])),
        ),
        ...renumbered(
          [...pairLines("M  RAD", radicals), ...properties],
          renumbering(this, byNumber(atoms), byNumber(bonds)),
        ),
      ];
    },
  };
}

/** X-TOOL, which wrote PDBbind's files, sets the symbol to the right and every later field one column early. */
function aligned(line: string): string {
  const [, symbol, rest] = /^.{30} ( [A-Z]|[A-Z][a-z]) (\d(?: {2}\d)+) *$/.exec(line) ?? [];
  return symbol ? `${line.slice(0, ATOM.symbol)}${symbol.trim().padEnd(3)} ${rest}` : line;
}

function positionIn(line: string): number[] {
  return [0, 10, 20].map((start) => numberAt(line, start, 10));
}

function writeAtom({ symbol, position, charge, isChanged, isFlat }: DrawnAtom, drawn?: string): string {
  let line = drawn ?? `${" ".repeat(ATOM.symbol)}${symbol.padEnd(3)} 0${"  0".repeat(11)}`;
  if (!drawn || positionIn(drawn).some((value, axis) => value !== position[axis])) {
    line = put(line, 0, position.map((value) => value.toFixed(4).padStart(10)).join(""));
  }
  // Some docking programs read only this older field.
  const isCoded = charge !== 0 && Math.abs(charge) <= 3;
  line = isCoded ? put(line, ATOM.charge, field(RADICAL - charge)) : cleared(line, ATOM.charge);
  // RDKit takes a count of hydrogens for a query. Beside one, X-TOOL's "valence" only counts neighbours.
  if (isChanged || numberAt(line, ATOM.hydrogens) > 0)
    line = cleared(cleared(line, ATOM.hydrogens), ATOM.valence);
  return isFlat ? cleared(line, ATOM.parity) : line;
}
