import { C, F } from "../graph/elements.js";
import type { Graph } from "../graph/graph.js";
import {
  isCarboxylCarbon,
  isKetoneCarbon,
  isMobileCarbon,
  isNitrileCarbon,
  isNitroNitrogen,
  isStrongAcceptor,
} from "../graph/groups.js";
import type { Blend } from "../tautomers/reference-tautomer.js";
import type { SiteGroup } from "./site-groups.js";

/** A carboxyl group does not count: it is an anion long before any C-H ionises. */
const bearsAcceptor = (graph: Graph, atom: number): boolean =>
  graph.neighbours[atom].some((other) => isStrongAcceptor(graph, other) && !isCarboxylCarbon(graph, other));

/** The group of a C-H that is acidic enough to be a site. */
export function carbonGroup(graph: Graph, blend: Blend, atom: number): SiteGroup | undefined {
  const { hydrogens, piBonds, charge } = blend.atoms[atom];
  if (hydrogens === 0 || piBonds >= 1 || charge !== 0) return undefined;
  let activation = 0;
  const cyclopentadiene = cyclopentadieneAt(graph, blend, atom);
  let conjugation = Number(cyclopentadiene !== undefined);
  for (const other of graph.neighbours[atom]) {
    if (isNitroNitrogen(graph, other)) return "nitroalkane C-H";
    if (isCarboxylCarbon(graph, other)) continue;
    if (isKetoneCarbon(graph, other)) activation += 2;
    else if (isStrongAcceptor(graph, other) || blend.atoms[other].charge > 0) activation++;
    else if (relaysAcceptor(graph, blend, other)) conjugation++;
  }
  if (cyclopentadiene?.some((member) => bearsAcceptor(graph, member))) activation++;
  if (isMobileCarbon(graph, atom) || (activation > 0 && conjugation > 0)) return "activated C-H";
  if (activation < 2 || graph.neighbours[atom].every((other) => !isStrongAcceptor(graph, other)))
    return undefined;
  const isKetoneOnly =
    activation === 2 && graph.neighbours[atom].some((other) => isKetoneCarbon(graph, other));
  return isKetoneOnly ? "ketone C-H" : "activated C-H";
}

/** The ring of which this is the saturated carbon, as in indene or fluorene. Its anion is aromatic. */
export function cyclopentadieneAt(graph: Graph, blend: Blend, atom: number): readonly number[] | undefined {
  const fits = (member: number): boolean =>
    member === atom ||
    (graph.element(member) === C && blend.atoms[member].piBonds > 0 && !graph.isCarbonylLike(member));
  return graph.rings.find((ring) => ring.length === 5 && ring.includes(atom) && ring.every(fits));
}

/** The first carbon of a nitro-, cyano- or perfluorophenyl group, or of a vinyl group that ends in an acceptor. */
export function relaysAcceptor(graph: Graph, blend: Blend, carbon: number): boolean {
  if (graph.element(carbon) !== C || blend.atoms[carbon].piBonds !== 1) return false;
  const bears = (atom: number, test: (other: number) => boolean): boolean =>
    graph.neighbours[atom].some(test);
  if (!blend.atoms[carbon].inPlanarRing) {
    return bears(carbon, (far) => graph.bond(carbon, far).order === 2 && bearsAcceptor(graph, far));
  }
  const isWithdrawing = (other: number): boolean =>
    isNitroNitrogen(graph, other) || isNitrileCarbon(graph, other);
  return graph.rings.some((ring) => {
    const position = ring.indexOf(carbon);
    if (ring.length !== 6 || position < 0) return false;
    const fluorines = ring.filter((member) => bears(member, (other) => graph.element(other) === F)).length;
    return fluorines >= 4 || [1, 3, 5].some((step) => bears(ring[(position + step) % 6], isWithdrawing));
  });
}
