/** Chemistry that changes a measured pKa and that the network, which reads one fixed skeleton, cannot see. */
import { activatorAt, isKetone } from "../../chem/graph/activators.js";
import { C, N, O, isHalogen } from "../../chem/graph/elements.js";
import type { Graph } from "../../chem/graph/graph.js";
import { isCarboxylCarbon, isStrongAcceptor } from "../../chem/graph/groups.js";
import type { Parent } from "../../chem/parent/parent.js";
import { TYPICAL_PKA } from "../../chem/sites/site-groups.js";

export interface DomainWarning {
  readonly code: string;
  readonly message: string;
}

/** Within this many bonds, the face of the ring that a polar group is on shifts a pKa by up to a unit. */
const STEREO_REACH = 4;

const RULES: readonly (DomainWarning & { applies: (parent: Parent, atom: number) => boolean })[] = [
  {
    code: "RING_MAY_OPEN",
    message:
      "The lactone may open as the molecule ionises, as in phthalein dyes. Values are for the closed ring.",
    applies: isDyeLactone,
  },
  {
    code: "MAY_HYDRATE",
    message:
      "A C=O or C=N may add water, which can shift a measured pKa by several units. The hydrate is not modelled.",
    applies: (parent, atom) => isElectrophilicCarbonyl(parent, atom) || isQuinazolineC4(parent, atom),
  },
  {
    code: "DIASTEREOMER_MAY_DIFFER",
    message:
      "Cis and trans isomers of this ring may differ by up to a unit, of which the model sees only a part.",
    applies: isPolarStereocentre,
  },
];

export function unmodelledWarnings(parent: Parent): DomainWarning[] {
  const carbons = [...parent.graph.atoms.keys()].filter((atom) => parent.graph.element(atom) === C);
  return RULES.filter(({ applies }) => carbons.some((atom) => applies(parent, atom))).map(
    ({ code, message }) => ({ code, message }),
  );
}

/** A triarylmethyl carbon that closes a lactone or a sultone. */
function isDyeLactone({ graph, blend }: Parent, atom: number): boolean {
  if (
    graph.degree(atom) !== 4 ||
    graph.countNeighbours(atom, (other) => blend.atoms[other].aromatic > 0) !== 3
  )
    return false;
  return graph.neighbours[atom].some(
    (oxygen) =>
      graph.element(oxygen) === O &&
      graph.shareRing(atom, oxygen) &&
      graph.neighbours[oxygen].some((other) => isStrongAcceptor(graph, other)),
  );
}

/** An aldehyde that no benzene ring or double bond steadies, or a ketone beside a trihalomethyl or carboxyl group. */
function isElectrophilicCarbonyl({ graph }: Parent, atom: number): boolean {
  const isCarbonyl = graph.neighbours[atom].some(
    (other) => graph.element(other) === O && graph.piBonds(other) > 0,
  );
  if (!isCarbonyl || !isKetone(activatorAt(graph, atom))) return false;
  const carbons = graph.neighbours[atom].filter((other) => graph.element(other) === C);
  if (carbons.some((other) => isCarboxylCarbon(graph, other) || halogensOn(graph, other) === 3)) return true;
  const isOnAzine = (other: number): boolean =>
    graph.rings.some(
      (ring) =>
        ring.length === 6 && ring.includes(other) && ring.some((member) => graph.element(member) === N),
    );
  return carbons.length < 2 && carbons.every((other) => graph.piBonds(other) === 0 || isOnAzine(other));
}

const halogensOn = (graph: Graph, atom: number): number =>
  graph.countNeighbours(atom, (other) => isHalogen(graph.element(other)));

/** The bare CH of a pyrimidine between a nitrogen and a fused six-membered ring, as in quinazoline and pteridine. */
function isQuinazolineC4({ graph, blend }: Parent, atom: number): boolean {
  if (graph.degree(atom) !== 2 || blend.atoms[atom].aromatic === 0) return false;
  const isAzineNitrogen = (other: number): boolean =>
    graph.element(other) === N && blend.atoms[other].piBonds === 1;
  if (graph.countNeighbours(atom, isAzineNitrogen) !== 1) return false;
  const flatRings = graph.rings.filter(
    (ring) => ring.length === 6 && ring.every((member) => blend.atoms[member].aromatic > 0),
  );
  const own = flatRings.find((ring) => ring.includes(atom));
  if (!own || !isAzineNitrogen(own[(own.indexOf(atom) + 3) % 6])) return false;
  const isFused = (other: number): boolean => flatRings.some((ring) => ring !== own && ring.includes(other));
  return (
    graph.neighbours[atom].some((other) => graph.element(other) === C && isFused(other)) &&
    own.filter(isFused).length === 2
  );
}

/** It holds a polar group on one face of a small ring that has another stereocentre, near an amine or a carboxyl group. */
function isPolarStereocentre({ graph, sites }: Parent, atom: number): boolean {
  if (!graph.atoms[atom].chirality) return false;
  const ring = graph.rings.find(
    (members) =>
      members.length <= 7 &&
      members.includes(atom) &&
      members.some((other) => other !== atom && graph.atoms[other].chirality),
  );
  const polar = graph.neighbours[atom].find(
    (other) =>
      !graph.shareRing(atom, other) &&
      (graph.element(other) === O ||
        isHalogen(graph.element(other)) ||
        halogensOn(graph, other) > 1 ||
        isCarboxylCarbon(graph, other)),
  );
  if (!ring || polar === undefined) return false;
  const distances = graph.distancesFrom(atom);
  return sites.some(
    (site) =>
      (site.group === "carboxylic acid" || (site.kind === "base" && TYPICAL_PKA[site.group] > 7)) &&
      distances[site.atom] <= STEREO_REACH &&
      !graph.neighbours[polar].includes(site.atom),
  );
}
