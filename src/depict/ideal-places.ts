import { Vector3 } from "@math.gl/core/matrix";
import { B, C, N, O, P, S, Se, isChalcogen } from "../chem/graph/elements.js";
import type { Graph } from "../chem/graph/graph.js";
import { cone, mixed, perpendicular, type Position, towards, vector } from "./vectors.js";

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
const TETRAHEDRAL = 109.5;

/** Where the atom's shape has room for a hydrogen or a lone pair, the usual place first. `own` are drawn already. */
export function idealPlaces(
  graph: Graph,
  atom: number,
  heavy: readonly Position[],
  own: readonly Position[],
  length = BOND_TO_HYDROGEN.get(graph.element(atom)) ?? OTHER_BOND_TO_HYDROGEN,
): Position[] {
  return idealDirections(graph, atom, heavy, own).map((direction) =>
    direction.scale(length).add(vector(heavy[atom])),
  );
}

/** Whether the atom's hydrogens lie in the plane of a double bond, its own or a neighbour's. */
export function isPlanar(graph: Graph, atom: number): boolean {
  const { element, hydrogens } = graph.atoms[atom];
  const isConjugated = graph.neighbours[atom].some(
    (other) => graph.piBonds(other) > 0 && [C, N].includes(graph.element(other)),
  );
  const isBesideFlatBoron = graph.neighbours[atom].some(
    (other) => graph.element(other) === B && graph.degree(other) === 3,
  );
  return (
    graph.degree(atom) + hydrogens <= (isChalcogen(element) && graph.piBonds(atom) === 0 ? 2 : 3) &&
    (graph.piBonds(atom) > 0 || isConjugated || isBesideFlatBoron)
  );
}

function idealDirections(
  graph: Graph,
  atom: number,
  heavy: readonly Position[],
  own: readonly Position[],
): Vector3[] {
  const bonds = graph.neighbours[atom].flatMap((other) =>
    heavy[other] ? [towards(heavy[atom], heavy[other])] : [],
  );
  const drawn = own.map((position) => towards(heavy[atom], position));
  const away = bonds.reduce((sum, bond) => sum.subtract(bond), new Vector3());
  const [element, isFlat] = [graph.element(atom), isPlanar(graph, atom)];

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
    if (isFlat)
      return cone(bonds[0], perpendicular(bonds[0], ...beyond), isChalcogen(element) ? bent : 120, [0, 180]);
    const start = perpendicular(bonds[0], ...drawn, ...beyond.map((direction) => direction.negate()));
    return cone(bonds[0], start, bent, [0, 120, 240]);
  }
  if (bonds.length === 2) {
    const outward = away.len() > 0.01 ? away.normalize() : perpendicular(bonds[0]);
    const normal = outward.clone().cross(bonds[0]).normalize();
    return isFlat ? [outward] : [1, -1].map((side) => mixed(outward, normal, (side * TETRAHEDRAL) / 2));
  }
  const normal = towards(bonds[0], bonds[1]).cross(towards(bonds[0], bonds[2])).normalize();
  if (normal.dot(away) < 0) normal.negate();
  // A nitrogen that was drawn flat can take its proton on either face.
  return normal.dot(away) < 0.3 ? [normal, normal.clone().negate()] : [normal];
}
