export interface DrawnAtom {
  readonly symbol: string;
  position: readonly number[];
  charge: number;
  /** Its hydrogens, drawn or not, where the file counts them. */
  readonly statedHydrogens?: number;
  /** Text that is shown in place of its symbol. */
  readonly alias?: string;
  readonly isIsotope?: boolean;
  /** Set once its hydrogens or bonds have changed, which makes a stated valence wrong. */
  isChanged?: boolean;
  /** Set when it can no longer be a stereocentre. */
  isFlat?: boolean;
}

export type Wedge = "up" | "down";

export interface DrawnBond {
  atoms: readonly [DrawnAtom, DrawnAtom];
  order: number;
  /** The wedge that it was drawn with. */
  readonly wedge?: Wedge;
  /** A wedge starts at the first atom. `undefined` keeps whatever mark was drawn. */
  mark?: "none" | "crossed" | Wedge;
}

/** The order of a bond that is neither single nor double. */
export const AROMATIC = 4;

/**
 * A molblock's atoms and bonds, which may be edited, removed and added to. `write` changes only the text
 * that it must. Going through RDKit would round coordinates, move wedges and rewrite the header.
 */
export interface ConnectionTable {
  atoms: DrawnAtom[];
  bonds: DrawnBond[];
  /** Whether it has fields that RDKit would misread, which `write` leaves out or puts in another way. */
  readonly isMisread: boolean;
  readonly hasLinkNodes: boolean;
  /** Set to turn on the chiral flag, which says that the drawing is of one enantiomer. */
  isChiral?: boolean;
  /** Set to say that these stereocentres stand for both enantiomers. */
  racemic?: readonly DrawnAtom[];
  /** From the counts line to the line before `M  END`. */
  write(): string[];
}

export const WEDGES: readonly Wedge[] = ["up", "down"];

export const isHydrogen = ({ symbol }: DrawnAtom): boolean => ["H", "D", "T"].includes(symbol);

/** What has become of the atoms and bonds, by their numbers in the file as it was. */
export interface Renumbering {
  /** The number now, or undefined for what has been removed. */
  readonly atom: (old: number) => number | undefined;
  readonly bond: (old: number) => number | undefined;
  /** Whether a label or a count of hydrogens that covers the atom would now be wrong. */
  readonly isEdited: (old: number) => boolean;
}

export function numbering<Item>(items: readonly Item[]): Map<Item | undefined, number> {
  return new Map(items.map((item, index) => [item, index + 1]));
}

export function renumbering(
  { atoms, bonds }: ConnectionTable,
  oldAtoms: ReadonlyMap<number, DrawnAtom>,
  oldBonds: ReadonlyMap<number, DrawnBond>,
): Renumbering {
  const [atomNumbers, bondNumbers] = [numbering(atoms), numbering(bonds)];
  const drawn = new Set(oldBonds.values());
  const edited = new Set<DrawnAtom | undefined>([
    ...atoms.filter(({ isChanged }) => isChanged),
    ...bonds.flatMap((bond) => (drawn.has(bond) ? [] : bond.atoms)),
  ]);
  return {
    atom: (old) => atomNumbers.get(oldAtoms.get(old)),
    bond: (old) => bondNumbers.get(oldBonds.get(old)),
    isEdited: (old) => edited.has(oldAtoms.get(old)),
  };
}
