/** The heterocycles and conjugated groups of real molecules, cut down to a size at which xtb is quick and has one conformer. */
import { groups, sum } from "d3-array";
import { C, F, N } from "#src/chem/graph/elements.js";
import { Graph } from "#src/chem/graph/graph.js";
import { skeletonOf } from "../skeleton.js";

const MOST_ATOMS = 15;
/** A ring system that is a hundred times as common gets about six times as many variants. */
const COMMONNESS_POWER = 0.4;

export interface Fragment {
  /** Equal for all fragments with the same ring system or group. */
  readonly core: string;
  readonly graph: Graph;
}

const isFlat = (molecule: Graph, atom: number): boolean =>
  molecule.piBonds(atom) > 0 || molecule.element(atom) !== C;

const flatRingsOf = (molecule: Graph) =>
  molecule.rings.filter(
    (ring) => ring.length > 4 && ring.length < 7 && ring.every((atom) => isFlat(molecule, atom)),
  );

/** Each flat ring system that has a nitrogen, with the groups that are conjugated to it. The rest become methyls. */
export function ringFragments(molecule: Graph): Fragment[] {
  const flatRings = flatRingsOf(molecule);
  const ringBonds = molecule.bonds.filter(({ from, to }) =>
    flatRings.some((ring) => ring.includes(from) && ring.includes(to)),
  );
  return new Graph(molecule.atoms, ringBonds, [])
    .components()
    .filter((system) => system.length > 1 && system.some((atom) => molecule.element(atom) === N))
    .flatMap((system) => fragmentOf(molecule, system, system));
}

/** Each conjugated group outside the flat rings that has two heteroatoms or more, with the rings that it is joined to. */
export function groupFragments(molecule: Graph): Fragment[] {
  const flatRings = flatRingsOf(molecule);
  const inRing = new Set(flatRings.flat());
  const bonds = molecule.bonds.filter(({ from, to }) =>
    [from, to].every((atom) => isFlat(molecule, atom) && !inRing.has(atom)),
  );
  return new Graph(molecule.atoms, bonds, [])
    .components()
    .filter((group) => group.filter((atom) => molecule.element(atom) !== C).length > 1)
    .flatMap((group) => {
      const isJoined = (atom: number): boolean =>
        molecule.neighbours[atom].some((other) => group.includes(other));
      const withRings = fragmentOf(molecule, group, [
        ...group,
        ...flatRings.filter((ring) => ring.some(isJoined)).flat(),
      ]);
      return withRings.length > 0 ? withRings : fragmentOf(molecule, group, group);
    });
}

/** Empty if it would be too large. */
function fragmentOf(molecule: Graph, core: readonly number[], conjugated: readonly number[]): Fragment[] {
  const kept = withSubstituents(molecule, conjugated);
  if (kept.length > MOST_ATOMS) return [];
  return [{ core: skeletonOf({ graph: cutOut(molecule, core) }), graph: cutOut(molecule, kept) }];
}

function withSubstituents(molecule: Graph, system: readonly number[]): number[] {
  const kept = new Set(system);
  for (const atom of kept) {
    const endsGroup =
      molecule.element(atom) === C &&
      !system.includes(atom) &&
      (molecule.piBonds(atom) === 0 || molecule.rings.some((ring) => ring.includes(atom)));
    for (const other of molecule.neighbours[atom]) {
      if (!endsGroup || molecule.element(other) === F) kept.add(other);
    }
  }
  return [...kept];
}

/** Hydrogens take the place of the bonds that are cut. */
function cutOut(molecule: Graph, kept: readonly number[]): Graph {
  const part = molecule.select(kept);
  const valence = (graph: Graph, atom: number): number => graph.degree(atom) + graph.piBonds(atom);
  part.atoms.forEach((atom, index) => {
    atom.hydrogens += valence(molecule, kept[index]) - valence(part, index);
    atom.chirality = undefined;
  });
  for (const bond of part.bonds) bond.geometry = undefined;
  return part;
}

/** Counts fragments, and ranks them so that rare ring systems come before the hundredth pyridine. */
export class FragmentTally {
  private readonly seen = new Map<string, Fragment & { count: number }>();

  add(fragment: Fragment): void {
    const key = skeletonOf(fragment);
    const known = this.seen.get(key);
    if (known) known.count++;
    else this.seen.set(key, { ...fragment, count: 1 });
  }

  ranked(): Graph[] {
    return groups(this.seen.values(), ({ core }) => core)
      .flatMap(([, variants]) => {
        const commonness = sum(variants, ({ count }) => count) ** COMMONNESS_POWER;
        return variants
          .sort((a, b) => b.count - a.count)
          .map(({ graph }, rank) => ({ graph, merit: commonness / (rank + 1) }));
      })
      .sort((a, b) => b.merit - a.merit)
      .map(({ graph }) => graph);
  }
}
