/** Programs that work on poses draw a delocalised charge in ways that no valence allows. */
import { AROMATIC, type ConnectionTable, type DrawnAtom, type DrawnBond, isHydrogen } from "./table.js";

export type BondsAt = ReadonlyMap<DrawnAtom, readonly DrawnBond[]>;

export function bondsByAtom({ atoms, bonds }: Pick<ConnectionTable, "atoms" | "bonds">): BondsAt {
  const bondsAt = new Map(atoms.map((atom) => [atom, [] as DrawnBond[]]));
  for (const bond of bonds) for (const atom of bond.atoms) bondsAt.get(atom)!.push(bond);
  return bondsAt;
}

export const across = ({ atoms }: DrawnBond, atom: DrawnAtom): DrawnAtom => atoms[Number(atoms[0] === atom)];

/** An aromatic bond counts as single. */
export const valenceOf = (bonds: readonly DrawnBond[]): number =>
  bonds.reduce((sum, { order }) => sum + (order === AROMATIC ? 1 : order), 0);

export function setCharge(atom: DrawnAtom, charge: number): void {
  atom.charge = charge;
  atom.isChanged = true;
}

/** The most bonds that the centre of an oxyanion or a nitro group can make. */
const FULL_VALENCE = new Map(Object.entries({ C: 4, N: 4, P: 5, As: 5, S: 6 }));

/** A carboxylate, phosphate, sulfonate or nitro group with too many double bonds, or with aromatic ones. */
export function localiseOxyanion(centre: DrawnAtom, bondsAt: BondsAt): void {
  const [bonds, full] = [bondsAt.get(centre)!, FULL_VALENCE.get(centre.symbol)];
  if (!full || bonds.length < 3) return;
  const bondsBeyond = (bond: DrawnBond) => bondsAt.get(across(bond, centre))!.filter((next) => next !== bond);
  const ends = bonds.filter(
    (bond) =>
      ["O", "S"].includes(across(bond, centre).symbol) &&
      bondsBeyond(bond).every(({ atoms }) => atoms.some(isHydrogen)),
  );
  const isAromatic = ends.some(({ order }) => order === AROMATIC);
  const lacksCharges = centre.symbol === "N" && centre.charge === 0 && valenceOf(bonds) === full;
  const holdsCharge = (centre.charge < 0 || lacksCharges) && ends.some(({ order }) => order === 2);
  if (ends.length < 2 || !(isAromatic || holdsCharge || valenceOf(bonds) > full)) return;

  const valence = centre.symbol === "S" && bonds.length === 3 ? 4 : full;
  const doubles = valence - ends.length - valenceOf(bonds.filter((bond) => !ends.includes(bond)));
  const length = (bond: DrawnBond) =>
    Math.hypot(...centre.position.map((value, axis) => value - across(bond, centre).position[axis]));
  const unfitness = (bond: DrawnBond) =>
    4 * bondsBeyond(bond).length - 2 * across(bond, centre).charge + Number(bond.order === 1);
  ends
    .sort((a, b) => unfitness(a) - unfitness(b) || length(a) - length(b))
    .forEach((bond, rank) => {
      const end = across(bond, centre);
      const isAnion = bondsBeyond(bond).length === 0 && (bond.order !== 1 || holdsCharge || end.charge < 0);
      bond.order = rank < doubles ? 2 : 1;
      setCharge(end, bond.order === 1 && isAnion ? -1 : 0);
    });
  setCharge(centre, Number(centre.symbol === "N"));
}

/** An amidinium ion with two double bonds, or with its charge on the carbon. `kekulise` then places both. */
export function openAmidinium(centre: DrawnAtom, bondsAt: BondsAt): void {
  const bonds = bondsAt.get(centre)!;
  if (centre.symbol !== "C" || bonds.length !== 3 || valenceOf(bonds) + centre.charge <= 4) return;
  const toNitrogen = bonds.filter((bond) => across(bond, centre).symbol === "N" && bond.order <= 2);
  if (toNitrogen.length < 2) return;
  for (const bond of toNitrogen) bond.order = AROMATIC;
  setCharge(centre, 0);
}

/** Where hydrogens are drawn, a nitrogen's fourth bond is no slip: its charge was left out. */
export function chargeAmmonium(atom: DrawnAtom, bondsAt: BondsAt): void {
  if (atom.symbol === "N" && atom.charge === 0 && valenceOf(bondsAt.get(atom)!) === 4) setCharge(atom, 1);
}
