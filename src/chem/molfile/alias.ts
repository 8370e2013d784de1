import { InputError } from "../input-error.js";

interface AliasedAtom {
  readonly symbol: string;
  readonly alias?: string;
}

/** Refuses a label such as COOH on a carbon, which shows a group whose atoms the structure does not hold. */
export function checkAliases(atoms: readonly AliasedAtom[]): void {
  // Programs that convert PDB files keep every atom's name, such as CA or OXT, as its alias.
  const isNamed = ({ symbol, alias = "" }: AliasedAtom) =>
    symbol === "H" || alias.toUpperCase().startsWith(symbol.toUpperCase());
  if (atoms.length > 1 && atoms.every(isNamed)) return;
  const atom = atoms.findIndex(standsForGroup);
  if (atom < 0) return;
  throw new InputError(
    "WILDCARD",
    `Atom ${atom} is only labelled ${JSON.stringify(atoms[atom].alias!.slice(0, 40))}: the structure holds one ` +
      `${atoms[atom].symbol} there. Expand the label, and send it again.`,
  );
}

function standsForGroup({ symbol, alias }: AliasedAtom): boolean {
  if (!alias || (symbol === "C" && alias === "Me")) return false;
  if (alias === "N3") return true;
  // The atom itself with its hydrogens and charge, as in H2N, or its number, as in C4a or 3'.
  const own = alias.replace(symbol, "@");
  return !/^(H\d?)?@(H\d?)?[+-]?$|^@?\d+[a-z]?['"*]*$/.test(own);
}
