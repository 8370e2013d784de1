import { heavyAtomsIn } from "./entries.js";

/** Above this many heavy atoms, a structure is unreadable at the usual size. */
export const isLarge = (structure: string): boolean => heavyAtomsIn(structure) > 45;

/** The server fits labels to the size that it is asked for, so ask for about the size that is shown. */
export function pictureSizeFor(structure: string, windowWidth: number) {
  if (isLarge(structure)) return { width: 800, height: 480 };
  return windowWidth < 520 ? { width: 330, height: 280 } : { width: 520, height: 300 };
}

const NODE_SIZES = {
  small: { width: 190, height: 144 },
  medium: { width: 290, height: 204 },
  large: { width: 480, height: 320 },
};

export function nodeSizeFor(smiles: string) {
  return NODE_SIZES[isLarge(smiles) ? "large" : heavyAtomsIn(smiles) > 25 ? "medium" : "small"];
}
