/** RDKit refuses aromatic bonds in a molblock unless every N-H and charge is drawn, and any outside a ring. */
import { AlternatingPaths, type Pairing, UNPAIRED } from "../graph/alternating-paths.js";
import { InputError } from "../input-error.js";
import { AROMATIC, type ConnectionTable, type DrawnAtom, isHydrogen } from "./table.js";
import { across, type BondsAt, setCharge, valenceOf } from "./valences.js";

/** "optional": it has a double bond, or else a hydrogen that is not drawn. "cation": one would charge it. */
type Need = "required" | "optional" | "cation" | "none";

const VALENCES = new Map(Object.entries({ C: 4, N: 3, P: 3, As: 3, O: 2, S: 2, Se: 2, Te: 2 }));

/** Makes each aromatic bond single or double. Returns the atoms among which a hydrogen's place was a guess. */
export function kekulise(
  { atoms, bonds }: Pick<ConnectionTable, "atoms" | "bonds">,
  bondsAt: BondsAt,
): number[] {
  const aromatic = bonds.filter(({ order }) => order === AROMATIC);
  if (aromatic.length === 0) return [];
  const indices = new Map(atoms.map((atom, index) => [atom, index]));
  const neighbours = atoms.map((atom) =>
    bondsAt.get(atom)!.flatMap((bond) => (bond.order === AROMATIC ? indices.get(across(bond, atom))! : [])),
  );
  const needs = atoms.map((atom, index) => (neighbours[index].length > 0 ? needOf(atom, bondsAt) : "none"));
  const matching = new Matching(neighbours, needs);
  const showsHydrogens = atoms.some((atom) => isHydrogen(atom) || atom.statedHydrogens !== undefined);

  for (const atom of matching.unpaired("required")) matching.pair(atom, ["required", "optional"], "optional");
  for (const atom of matching.unpaired("required")) matching.pair(atom, ["cation"]);
  const stuck = matching.unpaired("required");
  if (stuck.length > 0) {
    const ring = systemOf(stuck[0], neighbours).atoms.sort((a, b) => a - b);
    throw new InputError(
      "INVALID_STRUCTURE",
      `The aromatic atoms ${ring.join(", ")} cannot be given alternating bonds. Draw their hydrogens and charges.`,
    );
  }
  for (const atom of matching.unpaired("optional")) matching.pair(atom, ["optional"]);
  if (!showsHydrogens) obeyHuckel(matching, atoms);
  // A pyrimidinium ion whose charge was left out would otherwise be a dihydropyrimidine.
  for (const atom of matching.unpaired("optional")) {
    if (piElectrons(systemOf(atom, neighbours).atoms, matching, atoms) % 4 === 0)
      matching.pair(atom, ["cation"]);
  }

  for (const bond of aromatic) {
    const [first, second] = bond.atoms.map((atom) => indices.get(atom)!);
    bond.order = matching.pairing[first] === second ? 2 : 1;
    for (const atom of bond.atoms) atom.isChanged = true;
  }
  atoms.forEach((atom, index) => {
    if (needs[index] === "cation" && matching.isPaired(index)) setCharge(atom, 1);
  });
  const guessed = matching.unpaired("optional").flatMap((atom) => {
    const others = matching.pathsFrom(atom).ends.filter((end) => needs[end] === "optional");
    return others.length > 0 ? [atom, ...others] : [];
  });
  return [...new Set(guessed)].sort((a, b) => a - b);
}

function needOf(atom: DrawnAtom, bondsAt: BondsAt): Need {
  const [bonds, valence] = [bondsAt.get(atom)!, VALENCES.get(atom.symbol)];
  if (!valence || (atom.symbol === "C" && atom.charge !== 0)) return "none";
  const undrawn = (atom.statedHydrogens ?? 0) - bonds.filter(({ atoms }) => atoms.some(isHydrogen)).length;
  const spare = valence + atom.charge - valenceOf(bonds) - Math.max(0, undrawn);
  if (spare > 0) return atom.symbol === "C" || atom.charge > 0 ? "required" : "optional";
  return spare === 0 && atom.symbol === "N" && atom.charge === 0 ? "cation" : "none";
}

/** Double bonds among the aromatic ones. An atom loses its own only to one that needs it more. */
class Matching {
  pairing: Pairing;

  constructor(
    readonly neighbours: readonly (readonly number[])[],
    readonly needs: readonly Need[],
  ) {
    this.pairing = new Int16Array(needs.length).fill(UNPAIRED);
  }

  isPaired(atom: number): boolean {
    return this.pairing[atom] !== UNPAIRED;
  }

  unpaired(need: Need): number[] {
    return [...this.needs.keys()].filter((atom) => this.needs[atom] === need && !this.isPaired(atom));
  }

  pathsFrom(root: number): AlternatingPaths {
    return new AlternatingPaths(this.neighbours, this.pairing, root);
  }

  /** Gives `root` a double bond, along with one more atom of `gainers`, or else at the cost of a `loser`. */
  pair(root: number, gainers: readonly Need[], loser?: Need): void {
    if (this.isPaired(root)) return;
    const paths = this.pathsFrom(root);
    for (const end of [root, ...paths.ends]) {
      const gainer = this.neighbours[end].find(
        (atom) => atom !== root && !this.isPaired(atom) && gainers.includes(this.needs[atom]),
      );
      if (gainer === undefined) continue;
      this.pairing = paths.shiftedTo(end);
      [this.pairing[end], this.pairing[gainer]] = [gainer, end];
      return;
    }
    const end = paths.ends.find((atom) => this.needs[atom] === loser);
    if (end !== undefined) this.pairing = paths.shiftedTo(end);
  }

  /** Takes the double bonds of `atom` and of one more optional atom, if there is one to take. */
  reduce(atom: number): void {
    const [before, partner] = [this.pairing.slice(), this.pairing[atom]];
    this.pairing[atom] = this.pairing[partner] = UNPAIRED;
    if (this.needs[partner] === "optional") return;
    this.pair(partner, [], "optional");
    if (!this.isPaired(partner)) this.pairing = before;
  }
}

/** The atoms that aromatic bonds join to `start`. */
function systemOf(start: number, neighbours: readonly (readonly number[])[]) {
  const sides = new Map([[start, true]]);
  let hasOddRing = false;
  for (const [atom, side] of sides) {
    for (const other of neighbours[atom]) {
      if (!sides.has(other)) sides.set(other, !side);
      hasOddRing ||= sides.get(other) === side;
    }
  }
  return { atoms: [...sides.keys()], hasOddRing };
}

function piElectrons(members: readonly number[], matching: Matching, atoms: readonly DrawnAtom[]): number {
  return members.reduce(
    (sum, atom) => sum + (matching.isPaired(atom) ? 1 : atoms[atom].symbol === "C" ? 0 : 2),
    0,
  );
}

/** With as many double bonds as it can hold, guanine would be two hydrogens short, and have 4n π electrons. */
function obeyHuckel(matching: Matching, atoms: readonly DrawnAtom[]): void {
  const isReducible = (atom: number) => matching.needs[atom] === "optional" && matching.isPaired(atom);
  const isCarbonyl = (atom: number) => atoms[atom].symbol === "C" && !matching.isPaired(atom);
  for (const atom of atoms.keys()) {
    if (!isReducible(atom)) continue;
    const system = systemOf(atom, matching.neighbours);
    const electrons = piElectrons(system.atoms, matching, atoms);
    // Six-membered rings alone are aromatic at any count, as in a diazapyrene.
    if (electrons % 4 === 0 && (system.hasOddRing || system.atoms.some(isCarbonyl))) matching.reduce(atom);
  }
}
