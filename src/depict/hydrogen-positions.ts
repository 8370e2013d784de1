import { toDegrees, toRadians, Vector3 } from "@math.gl/core";
import { C, N, O, P, S, Se, isChalcogen } from "../chem/graph/elements.js";
import type { Graph } from "../chem/graph/graph.js";

type Position = readonly number[];

export interface Surroundings {
  /** Parallel to the graph's atoms. */
  readonly heavy: readonly Position[];
  /** The hydrogens that the atom already has. */
  readonly own: readonly Position[];
  /** Every other atom, hydrogens included. */
  readonly others: readonly Position[];
  readonly is3D: boolean;
}

/** Lengths are in Å. */
const BOND_TO_HYDROGEN = new Map([
  [C, 1.09],
  [N, 1.02],
  [O, 0.97],
  [P, 1.41],
  [S, 1.34],
  [Se, 1.47],
]);
const OTHER_BOND_TO_HYDROGEN = 1.2;
/** A hydrogen this near its ideal place stays where it is. */
const TOLERANCE = 0.3;
/** Shorter than any contact of an uncrowded hydrogen, a hydrogen bond included. */
const CLASH = 1.65;
const SEVERE_CLASH = 1.4;
const TURNS = [20, -20, 40, -40, 60, -60, 80, -80];
const TETRAHEDRAL = 109.5;

const vector = ([x, y, z]: Position) => new Vector3(x, y, z);
const towards = (from: Position, to: Position) => vector(to).subtract(vector(from)).normalize();
const mixed = (along: Vector3, across: Vector3, degrees: number) =>
  along
    .clone()
    .scale(Math.cos(toRadians(degrees)))
    .addScaledVector(across, Math.sin(toRadians(degrees)));

/** The unit vector at right angles to `axis` that is nearest to the first hint that gives one. */
function perpendicular(axis: Vector3, ...hints: Vector3[]): Vector3 {
  return [...hints, new Vector3(1, 0, 0), new Vector3(0, 1, 0)]
    .map((hint) => hint.clone().addScaledVector(axis, -hint.dot(axis)))
    .find((rest) => rest.len() > 0.01)!
    .normalize();
}

/**
 * A position for each hydrogen that `atom` has in the graph, starting with `own`. In 3D those move only if
 * the atom has changed its shape, as a flat aniline does when it is protonated.
 */
export function placeHydrogens(graph: Graph, atom: number, surroundings: Surroundings): Position[] {
  const { heavy, own, others, is3D } = surroundings;
  const { element, hydrogens } = graph.atoms[atom];
  if (!is3D) return placeInPlane(graph, atom, surroundings);
  if (element !== C && own.length === hydrogens) return [...own];

  const length = BOND_TO_HYDROGEN.get(element) ?? OTHER_BOND_TO_HYDROGEN;
  const free = idealDirections(graph, atom, surroundings).map((direction) =>
    direction.scale(length).add(vector(heavy[atom])),
  );
  const takeBest = (cost: (place: Vector3) => number) => {
    const costs = free.map(cost);
    return free.splice(costs.indexOf(Math.min(...costs)), 1)[0];
  };
  const placed: Position[] = own.map((position) => {
    const ideal = takeBest((place) => place.distance(vector(position)));
    return ideal.distance(vector(position)) > TOLERANCE ? ideal : position;
  });
  const bonded = new Set(graph.neighbours[atom].map((other) => heavy[other]));
  const obstacles = others.filter((other) => !bonded.has(other)).map(vector);
  const room = (place: Vector3) => Math.min(CLASH, ...obstacles.map((other) => place.distance(other)));
  while (placed.length < hydrogens) {
    const ideal = takeBest((place) => -room(place));
    // Heavy atoms may not move, so in a crowded pose the hydrogen turns about its atom's one bond.
    const turned =
      bonded.size === 1 ? TURNS.map((turn) => turnedAbout(heavy[atom], [...bonded][0], ideal, turn)) : [];
    placed.push([ideal, ...turned].find((place) => room(place) > SEVERE_CLASH) ?? ideal);
  }
  return placed;
}

/** Where the atom's shape has room for a hydrogen or a lone pair, the usual place first. */
function idealDirections(graph: Graph, atom: number, { heavy, own }: Surroundings): Vector3[] {
  const bonds = graph.neighbours[atom].map((other) => towards(heavy[atom], heavy[other]));
  const drawn = own.map((position) => towards(heavy[atom], position));
  const away = bonds.reduce((sum, bond) => sum.subtract(bond), new Vector3());
  const { element, hydrogens } = graph.atoms[atom];
  const isConjugated = graph.neighbours[atom].some(
    (other) => graph.piBonds(other) > 0 && [C, N].includes(graph.element(other)),
  );
  const isPlanar =
    bonds.length + hydrogens <= (isChalcogen(element) && graph.piBonds(atom) === 0 ? 2 : 3) &&
    (graph.piBonds(atom) > 0 || isConjugated);

  if (bonds.length === 0) {
    const axis = drawn[0] ?? new Vector3(0, 0, 1);
    return [axis, ...cone(axis, perpendicular(axis, ...drawn), TETRAHEDRAL, [0, 120, 240])];
  }
  if (bonds.length === 1) {
    if (graph.piBonds(atom) === 2) return [away];
    const [neighbour] = graph.neighbours[atom];
    // The hydrogen of a carboxylic acid lies cis to the carbonyl oxygen; a saturated atom is staggered.
    const beyond = graph.neighbours[neighbour]
      .filter((other) => other !== atom)
      .sort((a, b) => graph.bond(neighbour, b).order - graph.bond(neighbour, a).order)
      .map((other) => towards(heavy[neighbour], heavy[other]));
    const bent = isChalcogen(element) && element !== O ? 97 : TETRAHEDRAL;
    if (isPlanar)
      return cone(bonds[0], perpendicular(bonds[0], ...beyond), isChalcogen(element) ? bent : 120, [0, 180]);
    const start = perpendicular(bonds[0], ...drawn, ...beyond.map((direction) => direction.negate()));
    return cone(bonds[0], start, bent, [0, 120, 240]);
  }
  if (bonds.length === 2) {
    const outward = away.len() > 0.01 ? away.normalize() : perpendicular(bonds[0]);
    const normal = outward.clone().cross(bonds[0]).normalize();
    return isPlanar ? [outward] : [1, -1].map((side) => mixed(outward, normal, (side * TETRAHEDRAL) / 2));
  }
  const normal = towards(bonds[0], bonds[1]).cross(towards(bonds[0], bonds[2])).normalize();
  if (normal.dot(away) < 0) normal.negate();
  // A nitrogen that was drawn flat can take its proton on either face.
  return normal.dot(away) < 0.3 ? [normal, normal.clone().negate()] : [normal];
}

/** Directions at `angle` to `axis`, turned about it from the side of `start`. */
function cone(axis: Vector3, start: Vector3, angle: number, turns: readonly number[]): Vector3[] {
  const quarterTurn = axis.clone().cross(start);
  return turns.map((turn) => mixed(axis, mixed(start, quarterTurn, turn), angle));
}

function turnedAbout(centre: Position, neighbour: Position, place: Vector3, turn: number): Vector3 {
  const [axis, arm] = [towards(centre, neighbour), place.clone().subtract(vector(centre))];
  const [direction] = cone(axis, perpendicular(axis, arm), toDegrees(axis.angle(arm)), [turn]);
  return direction.scale(arm.len()).add(vector(centre));
}

/** In a 2D drawing each new hydrogen goes into the widest gap between the atom's bonds. */
function placeInPlane(graph: Graph, atom: number, { heavy, own }: Surroundings): Position[] {
  const [x, y] = heavy[atom];
  const ligands = [...own, ...graph.neighbours[atom].map((other) => heavy[other])];
  const length = ligands.length > 0 ? vector(ligands[0]).distance(vector(heavy[atom])) : 1;
  const angles = ligands.map((ligand) => Math.atan2(ligand[1] - y, ligand[0] - x));
  const placed = [...own];
  while (placed.length < graph.atoms[atom].hydrogens) {
    angles.sort((a, b) => a - b);
    const gaps = angles.map((angle, index) => (angles[index + 1] ?? angles[0] + 2 * Math.PI) - angle);
    const widest = gaps.indexOf(Math.max(...gaps));
    const angle = widest < 0 ? 0 : angles[widest] + gaps[widest] / 2;
    angles.push(Math.atan2(Math.sin(angle), Math.cos(angle)));
    placed.push([x + length * Math.cos(angle), y + length * Math.sin(angle), 0]);
  }
  return placed;
}
