export interface DrawnAtom {
  readonly symbol: string;
  position: readonly number[];
  /** Set once its hydrogens or bonds have changed, which makes a stated valence wrong. */
  isChanged?: boolean;
  /** Set when it can no longer be a stereocentre. */
  isFlat?: boolean;
  charge?: number;
}

export interface DrawnBond {
  readonly atoms: readonly [DrawnAtom, DrawnAtom];
  order: number;
  /** A wedge starts at the first atom. `undefined` keeps whatever mark was drawn. */
  mark?: "none" | "crossed";
}

/**
 * A molblock's atoms and bonds, which may be edited, removed and added to. `write` changes only the text
 * that it must. Going through RDKit would round coordinates, move wedges and rewrite the header.
 */
export interface ConnectionTable {
  atoms: DrawnAtom[];
  bonds: DrawnBond[];
  isLabelled(atom: DrawnAtom): boolean;
  /** From the counts line to the line before `M  END`. */
  write(): string[];
}

/** From a number in the file as it was to the number now, or undefined for what has been removed. */
export type Renumber = (old: number) => number | undefined;

export function numbering<Item>(items: readonly Item[]): Map<Item | undefined, number> {
  return new Map(items.map((item, index) => [item, index + 1]));
}
