import type { Graph } from "../chem/graph/graph.js";
import { type DrawnAtom, type DrawnBond, type Wedge, WEDGES } from "../chem/molfile/table.js";
import { across } from "../chem/molfile/valences.js";
import { towards, vector } from "./vectors.js";

export const wedgeOf = ({ mark, wedge }: DrawnBond) => (mark ? WEDGES.find((kind) => kind === mark) : wedge);

function setWedge(bond: DrawnBond, centre: DrawnAtom, wedge: Wedge): void {
  bond.atoms = [centre, across(bond, centre)];
  bond.mark = wedge;
}

/** On a bond that has none yet, and outside rings if it can be. `bonds` run parallel to the graph's. */
export function addWedge(
  graph: Graph,
  atom: number,
  bonds: readonly DrawnBond[],
  centre: DrawnAtom,
  wedge: Wedge,
): void {
  const inRing = graph.markRingBonds();
  const unfitness = (bond: number) => 2 * Number(wedgeOf(bonds[bond]) !== undefined) + inRing[bond];
  setWedge(bonds[graph.bondsAt[atom].toSorted((a, b) => unfitness(a) - unfitness(b))[0]], centre, wedge);
}

/** A sulfoxide drawn as S⁺–O⁻ can have its wedge on the bond that became double. Another of `own` takes it over. */
export function moveLostWedge(centre: DrawnAtom, own: readonly DrawnBond[]): void {
  const lost = own.find((bond) => bond.atoms[0] === centre && bond.wedge && !wedgeOf(bond));
  if (!lost || own.some((bond) => bond.atoms[0] === centre && wedgeOf(bond))) return;
  const volume = (raised: DrawnBond) => {
    const [a, b, c, d = vector([0, 0, 0])] = own.map((bond) =>
      towards(centre.position, across(bond, centre).position).add([0, 0, Number(bond === raised)]),
    );
    return a.subtract(d).dot(b.subtract(d).cross(c.subtract(d)));
  };
  const [heir] = own
    .filter((bond) => bond.order === 1 && !wedgeOf(bond))
    .sort((a, b) => Math.abs(volume(b)) - Math.abs(volume(a)));
  if (!heir) return;
  const isUp = (lost.wedge === "up") === volume(heir) * volume(lost) > 0;
  setWedge(heir, centre, isUp ? "up" : "down");
}
