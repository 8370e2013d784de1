/**
 * A MOL2 record travels as a molblock. Its atoms' names go along as atom values, which follow their atoms
 * through every edit, and the header's comment says that this is what they are.
 */
import { field, numberAt } from "../../chem/molfile/v2000-fields.js";

export const NAMES_COMMENT = "Atom values: MOL2 name, substructure number and name";

export interface AtomName {
  readonly name: string;
  /** Its number and name, with a space between. */
  readonly substructure: string;
}

export const NO_SUBSTRUCTURE = "1 UNL1";

export const nameLine = ({ name, substructure }: AtomName, index: number): string =>
  `V  ${field(index + 1)} ${name} ${substructure}`;

/** By the atom's index. */
export function namesIn(molblock: string): Map<number, AtomName> {
  const lines = molblock.split("\n");
  if (lines[2] !== NAMES_COMMENT) return new Map();
  return new Map(
    lines.slice(3).flatMap((line): [number, AtomName][] => {
      const [, name, substructure] = /^V {2}[ \d]{3} (\S+) (\S+ \S+)/.exec(line) ?? [];
      return name ? [[numberAt(line, 3) - 1, { name, substructure }]] : [];
    }),
  );
}
