import { readMolfile } from "../../chem/molfile/molfile.js";
import { type DrawnAtom, numbering } from "../../chem/molfile/table.js";
import type { Field } from "../record.js";
import { type AtomName, namesIn, NO_SUBSTRUCTURE } from "./names.js";
import { TriposTypes } from "./types.js";

const oneLine = (text: string): string => text.replace(/[\r\n]+/g, " ").replace(/@(?=<TRIPOS>)/gi, "@ ");

export const mol2Omission = (cause: string): string => `${oneLine(`# Left out, from ${cause}`)}\n\n`;

/** The names that were read. Any other atom gets a new one, in the substructure of an atom beside it. */
function atomNames(molblock: string, atoms: readonly DrawnAtom[], types: TriposTypes): AtomName[] {
  const known = namesIn(molblock);
  const taken = new Set([...known.values()].map(({ name }) => name));
  return atoms.map((atom, index) => {
    if (known.has(index)) return known.get(index)!;
    let number = 1;
    while (taken.has(atom.symbol + number)) number++;
    taken.add(atom.symbol + number);
    const beside = known.get(atoms.indexOf(types.neighbours(atom)[0]));
    return { name: atom.symbol + number, substructure: beside?.substructure ?? NO_SUBSTRUCTURE };
  });
}

/**
 * One record, with its fields above it as DOCK writes them. Partial charges belong to the form that was read,
 * so none are written. Without `title`, the molblock keeps its own.
 */
export function mol2Record(molblock: string, fields: readonly Field[], title?: string): string {
  const { header, table } = readMolfile(molblock);
  const { atoms, bonds } = table;
  const [types, numbers] = [new TriposTypes(table), numbering(atoms)];
  const names = atomNames(molblock, atoms, types);
  // Open Babel reads the first attribute, and RDKit the second.
  const charges = atoms.flatMap(({ charge }, index) =>
    charge ? [`${index + 1} 2`, `charge ${charge}`, `AtomExpr ${charge > 0 ? "+" : ""}${charge}`] : [],
  );
  const padded = (...values: (number | undefined)[]) =>
    values.map((value) => String(value).padStart(5)).join(" ");
  return [
    ...fields.map(([name, value]) => oneLine(`########## ${name}: ${value}`)),
    "@<TRIPOS>MOLECULE",
    oneLine(title ?? header[0]).trim() || "*****",
    padded(atoms.length, bonds.length, 0, 0, 0),
    "SMALL",
    "NO_CHARGES",
    "",
    "@<TRIPOS>ATOM",
    ...atoms.map((atom, index) => {
      const { name, substructure } = names[index];
      const position = atom.position.map((value) => value.toFixed(4).padStart(10)).join(" ");
      return `${padded(index + 1)} ${name.padEnd(6)} ${position} ${types.ofAtom(atom).padEnd(6)} ${substructure}  0.0000`;
    }),
    ...(charges.length > 0 ? ["@<TRIPOS>UNITY_ATOM_ATTR", ...charges] : []),
    "@<TRIPOS>BOND",
    ...bonds.map(
      (bond, index) =>
        `${padded(index + 1, ...bond.atoms.map((atom) => numbers.get(atom)))} ${types.ofBond(bond)}`,
    ),
    "\n",
  ].join("\n");
}
