import { InputError } from "../../chem/input-error.js";
import { AROMATIC, type DrawnBond } from "../../chem/molfile/table.js";
import { field, pairLines } from "../../chem/molfile/v2000-fields.js";
import { quote } from "../columns.js";
import { assignCharges, type TypedAtom } from "./charges.js";
import { type AtomName, nameLine, NAMES_COMMENT, NO_SUBSTRUCTURE } from "./names.js";

/** The lines under each `@<TRIPOS>` heading of one record, by the heading's name. */
export type Sections = ReadonlyMap<string, readonly string[]>;

type Atom = TypedAtom & AtomName;

const ORDERS = new Map(Object.entries({ 1: 1, 2: 2, 3: 3, am: 1, ar: AROMATIC }));
/** What the fields of a V2000 molblock hold. */
const LIMITS = { count: 999, coordinate: 9999 };

const unreadable = (message: string) => new InputError("INVALID_STRUCTURE", message);

const rowsOf = (lines: readonly string[] = []): string[][] =>
  lines.filter((line) => line.trim()).map((line) => line.trim().split(/\s+/));

/** Amber's tools write force-field types, in which "ca" is a carbon and "ho" a hydrogen. */
function symbolOf(type: string, hasTriposTypes: boolean): string {
  const [stem] = type.split(".");
  const isForceField = !hasTriposTypes && /^[chnopsf]/i.test(stem) && !/^([A-Z][a-z]|cl|CL)$/.test(stem);
  return stem.charAt(0).toUpperCase() + (isForceField ? "" : stem.slice(1).toLowerCase());
}

/** By the number that the file gives each. */
function readAtoms(rows: readonly string[][]): Map<string, Atom> {
  const hasTriposTypes = rows.some((row) => row[5]?.includes("."));
  return new Map(
    rows.map((row) => {
      const [id, name, x, y, z, type = "", number, residue] = row;
      const position = [x, y, z].map(Number);
      if (!type || !position.every((value) => Math.abs(value) <= LIMITS.coordinate)) {
        throw unreadable(
          `Expected an atom's number, name, coordinates and type, but got ${quote(row.join(" "))}.`,
        );
      }
      const symbol = symbolOf(type, hasTriposTypes);
      if (!/^[A-Z][a-z]?$/.test(symbol) || symbol === "Du") {
        throw unreadable(`Atom ${quote(name)} has the type ${quote(type)}, which is no element.`);
      }
      const substructure = residue ? `${number} ${residue}` : NO_SUBSTRUCTURE;
      return [id, { symbol, position, charge: 0, type: type.toLowerCase(), name, substructure }];
    }),
  );
}

function readBonds(rows: readonly string[][], atoms: ReadonlyMap<string, Atom>): DrawnBond[] {
  return rows.flatMap(([id, from, to, type = ""]): DrawnBond[] => {
    const [first, second, order] = [atoms.get(from), atoms.get(to), ORDERS.get(type.toLowerCase())];
    if (!first || !second || first === second)
      throw unreadable(`Bond ${quote(id)} does not join two of the atoms.`);
    if (type.toLowerCase() === "nc" || isLonePair(first) || isLonePair(second)) return [];
    if (!order)
      throw unreadable(`Bond ${quote(id)} has the type ${quote(type)}. A pKa depends on bond orders.`);
    return [{ atoms: [first, second], order }];
  });
}

/** GOLD draws them as atoms. */
const isLonePair = ({ type }: Atom): boolean => type === "lp";

/** Open Babel's way to state formal charges: an atom's number and a count, then that many attributes. */
function readCharges(rows: readonly string[][], atoms: ReadonlyMap<string, Atom>): void {
  let atom: Atom | undefined;
  for (const [key, value] of rows) {
    if (/^\d+$/.test(key)) atom = atoms.get(key);
    else if (atom && key === "charge" && /^[+-]?\d$/.test(value)) atom.charge = Number(value);
  }
}

/** A molecule may lie in a plane, but not if it has an atom with four neighbours. */
function isPose(atoms: readonly Atom[], bonds: readonly DrawnBond[]): boolean {
  if (atoms.some(({ position }) => position[2] !== 0)) return true;
  const isTetrahedral = (atom: Atom) => bonds.filter((bond) => bond.atoms.includes(atom)).length > 3;
  return atoms.some(({ position }) => position.some(Boolean)) && !atoms.some(isTetrahedral);
}

/** A record as a V2000 molblock, with its atoms in their order and places. Throws InputError if it is unsound. */
export function toMolblock(title: string, sections: Sections): string {
  const [atomRows, bondRows] = [rowsOf(sections.get("ATOM")), rowsOf(sections.get("BOND"))];
  const counts = rowsOf(sections.get("MOLECULE")).find(
    (row, line) => (line > 0 || !title) && /^\d+$/.test(row[0]),
  );
  const [atomCount = atomRows.length, bondCount = bondRows.length] = counts?.map(Number) ?? [];
  if (atomRows.length < atomCount || bondRows.length < bondCount) {
    throw unreadable("The record has fewer atoms or bonds than it counts; it may be cut short.");
  }
  if (Math.max(atomRows.length, bondRows.length) > LIMITS.count) {
    throw unreadable(`The record has ${atomRows.length} atoms. Send the ligand alone, without its receptor.`);
  }

  const numbered = readAtoms(atomRows);
  const bonds = readBonds(bondRows, numbered);
  readCharges(rowsOf(sections.get("UNITY_ATOM_ATTR")), numbered);
  const atoms = [...numbered.values()].filter((atom) => !isLonePair(atom));
  if (bonds.length === 0 && atoms.filter(({ symbol }) => symbol === "C").length > 1) {
    throw unreadable("The record has no bonds.");
  }
  assignCharges({ atoms, bonds });

  return [
    title,
    `  Protomer          ${isPose(atoms, bonds) ? "3D" : "2D"}`,
    NAMES_COMMENT,
    `${field(atoms.length)}${field(bonds.length)}  0  0  1  0  0  0  0  0999 V2000`,
    ...atoms.map(
      ({ position, symbol }) =>
        `${position.map((value) => value.toFixed(4).padStart(10)).join("")} ${symbol.padEnd(3)} 0${"  0".repeat(11)}`,
    ),
    ...bonds.map((bond) =>
      [...bond.atoms.map((end) => atoms.indexOf(end as Atom) + 1), bond.order, 0].map(field).join(""),
    ),
    ...pairLines(
      "M  CHG",
      atoms.flatMap(({ charge }, index) => (charge ? [[index + 1, charge]] : [])),
    ),
    ...atoms.map(nameLine),
    "M  END\n",
  ].join("\n");
}
