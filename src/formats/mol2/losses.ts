import { isMolblock, readMolfile } from "../../chem/molfile/molfile.js";
import { InputError } from "../../chem/input-error.js";

const STEREO = "MOL2 holds stereocentres only as 3D coordinates. Write SDF or SMILES, or send a 3D pose.";
const ISOTOPE = "MOL2 cannot hold an isotope label. Write SDF or SMILES.";

/** Why a structure would become another compound as MOL2, if it would. */
export function lossInMol2(structure: string): string | undefined {
  if (!isMolblock(structure)) {
    return /\[\d/.test(structure) ? ISOTOPE : structure.includes("@") ? STEREO : undefined;
  }
  try {
    const { table, is3D } = readMolfile(structure);
    if (table.atoms.some(({ isIsotope, symbol }) => isIsotope || symbol === "D" || symbol === "T"))
      return ISOTOPE;
    return !is3D && table.bonds.some(({ wedge }) => wedge) ? STEREO : undefined;
  } catch (error) {
    // Its prediction will say what is wrong with it.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
