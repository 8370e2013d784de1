/** The length of a drug's SMILES, and the lines of its molblock. */
const TYPICAL = { characters: 70, lines: 100 };
/** An input without a structure is the arithmetic of a molecule with many sites. */
const WITHOUT_STRUCTURE = 8;

/**
 * A guess at the work in one input, in drug-sized molecules. It grows with the square of the size, which
 * gives a peptide of 30 residues about 60.
 */
export function costOf(input: unknown): number {
  const { smiles, structure } = Object(input) as Record<string, unknown>;
  const text = [input, structure, smiles].find((each) => typeof each === "string");
  if (text === undefined) return WITHOUT_STRUCTURE;
  const size = text.includes("M  END")
    ? text.split("\n").length / TYPICAL.lines
    : text.length / TYPICAL.characters;
  return Math.max(1, size ** 2);
}
