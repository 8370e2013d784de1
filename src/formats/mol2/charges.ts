/** MOL2 has no formal charges and few double bonds. Both follow from its atom types and its hydrogens. */
import { kekulise } from "../../chem/molfile/kekulise.js";
import { AROMATIC, type DrawnAtom, type DrawnBond, isHydrogen } from "../../chem/molfile/table.js";
import {
  across,
  type BondsAt,
  bondsByAtom,
  localiseOxyanion,
  openAmidinium,
  valenceOf,
} from "../../chem/molfile/valences.js";

export interface TypedAtom extends DrawnAtom {
  /** In lower case, as `n.pl3`. */
  readonly type: string;
}

const typeOf = (atom: DrawnAtom): string => (atom as TypedAtom).type;

const LONE_IONS = new Map(
  Object.entries({
    F: -1,
    Cl: -1,
    Br: -1,
    I: -1,
    Li: 1,
    Na: 1,
    K: 1,
    Rb: 1,
    Cs: 1,
    Ag: 1,
    Mg: 2,
    Ca: 2,
    Sr: 2,
    Ba: 2,
    Zn: 2,
    Al: 3,
  }),
);
/** The valence at which an element is a cation. Two less, it is an anion or lacks a hydrogen. */
const ONIUM_VALENCE = new Map(Object.entries({ N: 4, O: 3, S: 3, Se: 3, P: 4 }));

/** Makes every bond single, double or triple, and sets the charges. Throws InputError if no such form exists. */
export function assignCharges(table: { atoms: TypedAtom[]; bonds: DrawnBond[] }): void {
  const { atoms } = table;
  const bondsAt = bondsByAtom(table);
  for (const atom of atoms) {
    markDelocalised(atom, bondsAt);
    localiseOxyanion(atom, bondsAt);
    separateOxide(atom, bondsAt);
    openAmidinium(atom, bondsAt);
  }
  kekulise(table, bondsAt);
  const showsHydrogens = atoms.some(isHydrogen);
  for (const atom of atoms) atom.charge ||= ownCharge(atom, bondsAt.get(atom)!, showsHydrogens);
  for (const atom of atoms) if (atom.charge === 0 && isCounterCharge(atom, bondsAt)) atom.charge = -1;
}

/** Some programs draw a carboxylate or a guanidinium ion with single bonds, and leave the rest to the types. */
function markDelocalised(centre: TypedAtom, bondsAt: BondsAt): void {
  const bonds = bondsAt.get(centre)!;
  if (bonds.some(({ order }) => order !== 1)) return;
  const to = (test: (atom: DrawnAtom) => boolean) => bonds.filter((bond) => test(across(bond, centre)));
  const oxygens = to((atom) => ["o.co2", "o.2"].includes(typeOf(atom)) && bondsAt.get(atom)!.length === 1);
  const isFlatCarbon = ["c.cat", "c.2"].includes(centre.type) && bonds.length === 3;
  const nitrogens = isFlatCarbon
    ? to((atom) => atom.symbol === "N" && valenceOf(bondsAt.get(atom)!) < 4)
    : [];
  const shared = oxygens.length > 1 || (isFlatCarbon && oxygens.length > 0) ? oxygens : nitrogens;
  for (const bond of shared) bond.order = AROMATIC;
}

/** An N-oxide is often drawn with a nitrogen of five bonds. */
function separateOxide(atom: TypedAtom, bondsAt: BondsAt): void {
  const bonds = bondsAt.get(atom)!;
  if (atom.symbol !== "N" || bonds.length < 3) return;
  const isOxide = (bond: DrawnBond) =>
    across(bond, atom).symbol === "O" && bondsAt.get(across(bond, atom))!.length === 1;
  const oxide = bonds.find((bond) => isOxide(bond) && bond.order !== 1);
  const isInRing = bonds.some((bond) => bond !== oxide && bond.order === AROMATIC);
  if (!oxide || (valenceOf(bonds) <= 4 && !isInRing)) return;
  [oxide.order, atom.charge, across(oxide, atom).charge] = [1, 1, -1];
}

function ownCharge(
  { symbol, type }: TypedAtom,
  bonds: readonly DrawnBond[],
  showsHydrogens: boolean,
): number {
  const valence = valenceOf(bonds);
  if (valence === 0) return LONE_IONS.get(symbol) ?? 0;
  if (symbol === "B") return valence === 4 ? -1 : 0;
  const onium = ONIUM_VALENCE.get(symbol);
  if (valence === onium || (type === "n.4" && !showsHydrogens)) return 1;
  // Where no hydrogen is drawn, an atom that is a bond short has one.
  return valence + 2 === onium && (showsHydrogens || type === "o.co2") ? -1 : 0;
}

/** The end of an azide, an isocyanide or an oxide, which takes no hydrogen. */
function isCounterCharge(atom: TypedAtom, bondsAt: BondsAt): boolean {
  const [bond, ...others] = bondsAt.get(atom)!;
  if (!bond || others.length > 0) return false;
  const centre = across(bond, atom);
  const isBalanced = bondsAt.get(centre)!.some((next) => across(next, centre).charge < 0);
  const isShort = bond.order === { C: 3, N: 2, O: 1 }[atom.symbol];
  return isShort && centre.charge > 0 && centre.symbol !== "C" && !isBalanced;
}
