import { InputError } from "../input-error.js";
import { checkAliases } from "./alias.js";
import { kekulise } from "./kekulise.js";
import { readMolfile, writeMolfile } from "./molfile.js";
import { isHydrogen } from "./table.js";
import { bondsByAtom, chargeAmmonium, localiseOxyanion, openAmidinium } from "./valences.js";

export interface Repaired {
  /** The same atoms in the same order and places. */
  readonly molblock: string;
  /** Aromatic atoms that could each hold a hydrogen that was not drawn. */
  readonly guessedAtoms: readonly number[];
}

/** Puts what other programs write into the form that RDKit reads rightly, or refuses what it would misread. */
export function repairMolblock(molblock: string): Repaired {
  const molfile = readMolfile(molblock);
  const { table } = molfile;
  checkAliases(table.atoms);
  if (table.hasLinkNodes) {
    throw new InputError(
      "WILDCARD",
      "The structure has a link node, which repeats an atom. Draw one molecule.",
    );
  }
  const bondsAt = bondsByAtom(table);
  for (const atom of table.atoms) {
    localiseOxyanion(atom, bondsAt);
    openAmidinium(atom, bondsAt);
  }
  const guessedAtoms = kekulise(table, bondsAt);
  if (table.atoms.some(isHydrogen)) for (const atom of table.atoms) chargeAmmonium(atom, bondsAt);
  const isRepaired = table.isMisread || table.atoms.some(({ isChanged }) => isChanged);
  return { molblock: isRepaired ? writeMolfile(molfile) : molblock, guessedAtoms };
}
