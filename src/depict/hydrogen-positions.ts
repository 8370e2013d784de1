import { C, N, O, isChalcogen } from "../chem/graph/elements.js";
import type { Graph } from "../chem/graph/graph.js";
import { idealPlaces, isPlanar } from "./ideal-places.js";
import { cone, distance, perpendicular, type Position, towards, turnedAbout, vector } from "./vectors.js";

/** Both lists run parallel to a graph's atoms. */
export interface Pose {
  readonly heavy: readonly Position[];
  readonly hydrogens: readonly (readonly Position[])[];
}

/** One way to place all the hydrogens of an atom. Its strain is in the unit of `crowding`, Å². */
interface Arrangement {
  readonly places: readonly Position[];
  readonly strain: number;
}

/** A drawn hydrogen this near its ideal place, in Å, stays where it is. */
const TOLERANCE = 0.3;
/** Nearer than this, in Å, a hydrogen is crowded by another atom. */
const CONTACT = { hydrogen: 2.0, hydrogenBond: 1.6, heavy: 2.2 };
/** Nearer than this is worth any strain to avoid. */
const CLASH = 1.6;
/** From an atom to the furthest other that can crowd its hydrogens. */
const REACH = 3.7;
const STRAIN = { eclipsed: 0.1, outOfPlane: 0.5, otherPlace: 0.02, drawnMoved: 0.3, perDegreeBent: 0.01 };
const TURNS = Array.from({ length: 23 }, (_, step) => 15 * (step + 1));
const BENDS = [10, 20, 30];
const SWEEPS = 3;

/**
 * The pose's hydrogens, once `atoms` have all those that the graph gives them, the drawn ones first. Each takes
 * its usual place if there is room. Heavy atoms never move, so otherwise its group turns, or as a last resort
 * its bond bends.
 */
export function placeHydrogens(graph: Graph, atoms: readonly number[], pose: Pose): (readonly Position[])[] {
  const choices = new Map(atoms.map((atom) => [atom, usualArrangements(graph, atom, pose)]));
  const placed = pose.hydrogens.map((drawn, atom) => choices.get(atom)?.[0].places ?? drawn);
  const added = atoms.flatMap((atom) => placed[atom].slice(pose.hydrogens[atom].length));
  // A new proton can land where a drawn hydroxyl was making its hydrogen bond.
  pose.hydrogens.forEach((drawn, atom) => {
    const isInTheWay = drawn.some((own) => added.some((other) => distance(own, other) < CLASH));
    if (isInTheWay && !choices.has(atom)) choices.set(atom, [{ places: drawn, strain: 0 }]);
  });

  const current = { heavy: pose.heavy, hydrogens: placed };
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const [atom, usual] of choices) {
      const crowding = crowdingAround(graph, atom, current);
      if (crowding(placed[atom]) === 0) continue;
      const all = [...usual, ...usual.flatMap((base) => strained(graph, atom, base, pose))];
      const costs = all.map(({ places, strain }) => strain + crowding(places));
      placed[atom] = all[Math.max(0, costs.indexOf(Math.min(...costs)))].places;
    }
  }
  return placed;
}

/** Drawn hydrogens move only if the atom has changed its shape, as a flat aniline does when it is protonated. */
function usualArrangements(graph: Graph, atom: number, { heavy, hydrogens }: Pose): Arrangement[] {
  const drawn = hydrogens[atom];
  const missing = graph.atoms[atom].hydrogens - drawn.length;
  if (missing === 0 && graph.element(atom) !== C) return [{ places: drawn, strain: 0 }];
  const free = idealPlaces(graph, atom, heavy, drawn);
  const kept = drawn.map((position) => {
    const distances = free.map((place) => distance(place, position));
    const nearest = Math.min(...distances);
    const [ideal = position] = free.splice(distances.indexOf(nearest), 1);
    return nearest > TOLERANCE ? ideal : position;
  });
  // Where there are more places than hydrogens, lone pairs take the rest.
  return Array.from({ length: missing > 0 && free.length > missing ? free.length : 1 }, (_, first) => ({
    places: [...kept, ...[...free, ...free].slice(first, first + missing)],
    strain: first === 0 ? 0 : STRAIN.otherPlace,
  }));
}

function strained(graph: Graph, atom: number, { places, strain }: Arrangement, pose: Pose): Arrangement[] {
  const [centre, drawn] = [pose.heavy[atom], pose.hydrogens[atom]];
  if (graph.degree(atom) === 1 && graph.piBonds(atom) === 0) {
    const pivot = pose.heavy[graph.neighbours[atom][0]];
    const [barrier, fold] = isPlanar(graph, atom) ? [STRAIN.outOfPlane, 2] : [STRAIN.eclipsed, 3];
    const least = strain + STRAIN.otherPlace + (drawn.length > 0 ? STRAIN.drawnMoved : 0);
    return TURNS.map((turn) => ({
      places: places.map((place) => turnedAbout(centre, pivot, place, turn)),
      strain: least + barrier * Math.sin((fold * turn * Math.PI) / 360) ** 2,
    }));
  }
  return places.flatMap((place, index) => {
    const axis = towards(centre, place);
    return (index < drawn.length ? [] : BENDS).flatMap((bend) =>
      cone(axis, perpendicular(axis), bend, [0, 45, 90, 135, 180, 225, 270, 315]).map((direction) => ({
        places: places.with(index, direction.scale(distance(centre, place)).add(vector(centre))),
        strain: strain + bend * STRAIN.perDegreeBent,
      })),
    );
  });
}

/** How far hydrogens of `atom` in given places would overlap the rest of the pose, as a sum of squares. */
function crowdingAround(graph: Graph, atom: number, { heavy, hydrogens }: Pose) {
  const isPolar = (other: number) => graph.element(other) === N || isChalcogen(graph.element(other));
  const obstacles: [Position, number][] = [];
  heavy.forEach((position, other) => {
    if (other === atom || distance(position, heavy[atom]) > REACH + 1) return;
    for (const hydrogen of hydrogens[other]) obstacles.push([hydrogen, CONTACT.hydrogen]);
    if (graph.neighbours[atom].includes(other)) return;
    const isAcceptor = isPolar(atom) && [N, O].includes(graph.element(other));
    obstacles.push([position, isAcceptor ? CONTACT.hydrogenBond : CONTACT.heavy]);
  });
  return (places: readonly Position[]): number => {
    let sum = 0;
    for (const [position, contact] of obstacles) {
      for (const place of places) {
        const gap = distance(place, position);
        if (gap < contact) sum += (contact - gap) ** 2 + 10 * Math.max(0, CLASH - gap) ** 2;
      }
    }
    return sum;
  };
}
