/** Which atoms could give or take a proton. The rules are generous: the network decides what is in range. */
import { carbonGroup } from "./carbon-sites.js";
import { B, C, N, O, P, S, isChalcogen, isHalogen } from "../graph/elements.js";
import type { Graph } from "../graph/graph.js";
import { isMobileCarbon } from "../graph/activators.js";
import {
  isFixedAnion,
  isImineLike,
  isKetoneCarbon,
  isNitrileCarbon,
  isNitroNitrogen,
  isOxidisedCentre,
  isStrongAcceptor,
  oxideOxygenOf,
} from "../graph/groups.js";
import { PiSystem } from "../graph/pi-system.js";
import type { Blend } from "../tautomers/reference-tautomer.js";
import type { SiteGroup } from "./site-groups.js";

export interface FoundSite {
  readonly group: SiteGroup;
  /** The atom's hydrogen count when the site holds its proton. */
  readonly hydrogensWhenProtonated: number;
}

export function sitesAt(graph: Graph, blend: Blend, atom: number): FoundSite[] {
  const { element, radicalElectrons } = graph.atoms[atom];
  const degree = graph.degree(atom);
  const site = (group: SiteGroup | undefined, valence: number): FoundSite[] =>
    group ? [{ group, hydrogensWhenProtonated: valence - degree }] : [];
  if (radicalElectrons > 0 || isFixedAnion(graph, atom)) return [];
  if (degree === 1 && isNitrileCarbon(graph, atom)) return site("activated C-H", 2);
  if (element === C) return site(carbonGroup(graph, blend, atom), 4);
  if (element === N) {
    if (isCumuleneNH(graph, atom)) return site("cumulene N-H", 2);
    return [
      ...site(trivalentNitrogenGroup(graph, blend, atom), 3),
      ...site(amineGroup(graph, blend, atom), 4),
    ];
  }
  if (isChalcogen(element) && degree <= 1) return site(chalcogenGroup(graph, blend, atom), 2);
  if (isHalogen(element) && degree === 0) return site("hydrogen halide", 1);
  const isPhosphine =
    element === P &&
    degree + graph.atoms[atom].hydrogens === 3 &&
    graph.neighbours[atom].every(
      (other) => graph.element(other) === C && graph.bond(atom, other).order === 1,
    );
  return isPhosphine ? site("phosphine", 4) : [];
}

/** As in hydrazoic, isocyanic and isothiocyanic acids. */
function isCumuleneNH(graph: Graph, atom: number): boolean {
  const { hydrogens, charge } = graph.atoms[atom];
  if (hydrogens !== 1 || charge !== 0 || graph.degree(atom) !== 1) return false;
  const [centre] = graph.neighbours[atom];
  return graph.piBonds(atom) === 1 && graph.piBonds(centre) === 2 && graph.degree(centre) === 2;
}

function chalcogenGroup(graph: Graph, blend: Blend, atom: number): SiteGroup | undefined {
  const isOxygen = graph.element(atom) === O;
  if (graph.degree(atom) === 0) return isOxygen ? "alcohol" : "thiol";
  const [centre] = graph.neighbours[atom];
  const centreElement = graph.element(centre);
  if (blend.atoms[atom].hydrogens === 0) {
    if (oxideOxygenOf(graph, centre) === atom) return "N-oxide";
    if (isOxygen && centreElement === N && isOximeBase(graph, atom)) return "oxime";
    if (centreElement !== C || graph.piBonds(centre) !== 1) return undefined;
    if (!isOxygen) return "thione";
    return isBasicCarbonyl(graph, blend, centre) ? "conjugated carbonyl" : undefined;
  }
  if (centreElement === P) return "phosphorus acid";
  if (isOxidisedCentre(graph, centre)) return "sulfur oxyacid";
  if (centreElement === B) {
    // Boron ionises once, by adding hydroxide, so one of its oxygens stands for it.
    const hydroxyls = graph.neighbours[centre].filter(
      (other) => graph.element(other) === O && graph.degree(other) === 1,
    );
    return atom === Math.min(...hydroxyls) && graph.atoms[centre].charge === 0 ? "boronic acid" : undefined;
  }
  if (centreElement === N) {
    if (isNitroNitrogen(graph, centre)) return "other oxyacid";
    if (graph.neighbours[centre].some((other) => graph.isCarbonylLike(other))) return "hydroxamic acid";
    return blend.atoms[centre].piBonds > 0 ? "oxime" : "hydroxylamine";
  }
  if (centreElement !== C) return "other oxyacid";
  const chalcogens = graph.countNeighbours(
    centre,
    (other) => isChalcogen(graph.element(other)) && graph.degree(other) === 1,
  );
  const isUnsaturated = blend.atoms[centre].piBonds > 0;
  if (isUnsaturated && chalcogens > 1) return isOxygen ? "carboxylic acid" : "thioacid";
  if (!isOxygen) return isUnsaturated ? "thiophenol" : "thiol";
  if (!isUnsaturated) return "alcohol";
  return blend.atoms[centre].aromatic > 0 ? "phenol" : "enol";
}

/** A nitroso group that an amine feeds through conjugation, as in the neutral form of pralidoxime. */
function isOximeBase(graph: Graph, oxygen: number): boolean {
  const [nitrogen] = graph.neighbours[oxygen];
  if (
    graph.degree(nitrogen) !== 2 ||
    graph.countNeighbours(nitrogen, (other) => graph.element(other) === C) === 0
  )
    return false;
  const system = new PiSystem(graph);
  return graph.atoms.some(
    ({ element }, atom) => element === N && system.pathsFrom(atom)?.ends.includes(oxygen),
  );
}

/** Pyridones, enaminones and 1,3-dicarbonyls. Plain amides and ketones take a proton only below pH 0. */
function isBasicCarbonyl(graph: Graph, blend: Blend, carbon: number): boolean {
  if (blend.atoms[carbon].inPlanarRing) return true;
  return graph.neighbours[carbon].some((alpha) => {
    if (graph.element(alpha) !== C || blend.atoms[alpha].aromatic > 0) return false;
    if (blend.atoms[alpha].piBonds === 0) {
      const isPyrazolone = graph.neighbours[alpha].some(
        (beta) => isImineLike(graph, beta) && graph.shareRing(carbon, beta),
      );
      return (
        graph.atoms[alpha].hydrogens > 0 &&
        isMobileCarbon(graph, alpha) &&
        (isKetoneCarbon(graph, carbon) || isPyrazolone)
      );
    }
    const isEnamineCarbon = (beta: number): boolean =>
      beta !== carbon &&
      blend.atoms[beta].piBonds > 0 &&
      graph.neighbours[beta].some((other) => graph.element(other) === N && blend.atoms[other].piBonds < 1);
    return isKetoneCarbon(graph, carbon) && graph.neighbours[alpha].some(isEnamineCarbon);
  });
}

/** The proton that a nitrogen holds while it has three bonds: lost from N-H, or gained by N=X. */
function trivalentNitrogenGroup(graph: Graph, blend: Blend, atom: number): SiteGroup | undefined {
  const { piBonds, charge, inPlanarRing } = blend.atoms[atom];
  const neighbours = graph.neighbours[atom];
  if (neighbours.length > 2 || charge !== 0 || piBonds > 1) return undefined;
  const acceptors = neighbours.filter((other) => isStrongAcceptor(graph, other));
  if (piBonds > 0) {
    if (inPlanarRing) return piBonds < 1 ? "tautomeric ring N" : "aromatic N";
    const partner = neighbours.find((other) => blend.bonds[graph.bondIndex(atom, other)].order > 1) ?? atom;
    const isAzide = graph.element(partner) === N && graph.piBonds(partner) > 1;
    if (
      isAzide ||
      graph.element(partner) === O ||
      (graph.element(partner) === C && graph.piBonds(partner) > 1)
    ) {
      return undefined;
    }
    if (graph.element(partner) === N) return "azo N";
    return amidineGroup(graph, partner) ?? "imine";
  }
  if (acceptors.some((other) => graph.element(other) === S))
    return acceptors.length > 1 ? "acyl sulfonamide" : "sulfonamide";
  if (acceptors.length > 1) return "imide";
  if (inPlanarRing) return "ring N-H";
  if (acceptors.length === 1) return "amide";
  return neighbours.some((other) => blend.atoms[other].piBonds > 0) ? "conjugated N-H" : undefined;
}

function amidineGroup(graph: Graph, carbon: number): SiteGroup | undefined {
  if (graph.element(carbon) !== C) return undefined;
  const nitrogens = graph.countNeighbours(carbon, (other) => graph.element(other) === N);
  return nitrogens === 3 ? "guanidine" : nitrogens === 2 ? "amidine" : undefined;
}

/** The proton that makes a nitrogen an ammonium ion. */
function amineGroup(graph: Graph, blend: Blend, atom: number): SiteGroup | undefined {
  const { piBonds, charge, inPlanarRing } = blend.atoms[atom];
  if (piBonds > 0 || charge !== 0) return undefined;
  const neighbours = graph.neighbours[atom];
  const isDihydroazine =
    graph.rings.every((ring) => ring.length > 5 || !ring.includes(atom)) &&
    neighbours.every((other) => blend.atoms[other].piBonds === 0 || blend.atoms[other].aromatic === 1);
  if (inPlanarRing && !isDihydroazine) return undefined;
  const takesLonePair = (other: number): boolean =>
    (isStrongAcceptor(graph, other) && !isSulfamicAcid(graph, other)) ||
    isNitrileCarbon(graph, other) ||
    (graph.element(other) === N && blend.atoms[other].piBonds > 0 && graph.terminalOxygens(other) > 0) ||
    feedsBasicNitrogen(graph, blend, other);
  if (neighbours.some(takesLonePair)) return undefined;
  if (neighbours.some((other) => graph.element(other) !== C)) return "hydrazine or hydroxylamine";
  if (neighbours.some((other) => blend.atoms[other].piBonds > 0)) return "aniline";
  return (["primary amine", "primary amine", "secondary amine", "tertiary amine"] as const)[
    neighbours.length
  ];
}

const isSulfamicAcid = (graph: Graph, atom: number): boolean =>
  graph.terminalOxygens(atom) === 3 && isOxidisedCentre(graph, atom);

/** An amino group on this carbon is part of an amidine or a 4-aminopyridine, which protonate on the other N. */
function feedsBasicNitrogen(graph: Graph, blend: Blend, carbon: number): boolean {
  if (graph.element(carbon) !== C || blend.atoms[carbon].piBonds !== 1) return false;
  const isImineNitrogen = (atom: number): boolean =>
    graph.element(atom) === N && blend.atoms[atom].piBonds > 0;
  return (
    graph.neighbours[carbon].some(isImineNitrogen) ||
    graph.rings.some((ring) => {
      const position = ring.indexOf(carbon);
      return (
        ring.length === 6 &&
        position >= 0 &&
        blend.atoms[carbon].inPlanarRing &&
        isImineNitrogen(ring[(position + 3) % 6])
      );
    })
  );
}
