/** The groups that make a C-H acidic. */
import { cyclopentadieneAt, relaysAcceptor } from "../../chem/sites/carbon-sites.js";
import { C, N, P, S, isHalogen } from "../../chem/graph/elements.js";
import type { Graph } from "../../chem/graph/graph.js";
import {
  isCarboxylCarbon,
  isKetoneCarbon,
  isNitrileCarbon,
  isNitroNitrogen,
  isOxidisedCentre,
  isStrongAcceptor,
} from "../../chem/graph/groups.js";
import type { Blend } from "../../chem/tautomers/reference-tautomer.js";

/**
 * A round pKa for a C-H with one such group and nothing else. The fit learns the difference from it. Almost
 * nothing above 20 has been measured in water, so without these an ester would come out like a ketone.
 */
const PLAIN_PKA = {
  "hydrogen cyanide": 9,
  nitro: 10,
  "1,2-dione": 12,
  "pyridinium ketone": 14,
  aldehyde: 17,
  ketone: 19,
  cyclopentadienyl: 20,
  ester: 25,
  "triple bond": 25,
  trihalide: 25,
  "relayed acceptor": 27,
  amide: 28,
  nitrile: 29,
  sulfonyl: 29,
  cation: 30,
  phosphoryl: 30,
  "C=N": 32,
  sulfinyl: 33,
  carboxyl: 33,
  dithioacetal: 35,
  "aryl or vinyl": 41,
} as const;
/** Groups with a plain pKa above this only assist a stronger one, and each leaves this share of its value. */
const WEAK = { above: 32, share: 0.88 };

export type Activator = keyof typeof PLAIN_PKA;

/**
 * A second group about halves the value, and a ring that holds both halves it again: 19, 9 and 5 for acetone,
 * acetylacetone and dimedone.
 */
export function typicalCarbonPKa(activators: readonly Activator[], heldFlat: readonly Activator[]): number {
  const plain = activators.map((activator) => PLAIN_PKA[activator]).sort((a, b) => a - b);
  const leading = plain.filter((pKa, rank) => rank === 0 || pKa <= WEAK.above);
  const mean = leading.reduce((sum: number, pKa) => sum + pKa, 0) / leading.length;
  const isRigid = heldFlat.length > 0 && heldFlat.every((group) => PLAIN_PKA[group] <= WEAK.above);
  return (mean / leading.length / (isRigid ? 2 : 1)) * WEAK.share ** (plain.length - leading.length);
}

/** The group that begins at this neighbour of a C-H, if it stabilises a carbanion. */
export function activatorAt(graph: Graph, atom: number): Activator | undefined {
  const element = graph.element(atom);
  if (isNitroNitrogen(graph, atom)) return "nitro";
  if (isOxidisedCentre(graph, atom)) {
    return element === P ? "phosphoryl" : graph.piBonds(atom) > 1 ? "sulfonyl" : "sulfinyl";
  }
  if (graph.atoms[atom].charge > 0) return "cation";
  if (element !== C || graph.piBonds(atom) === 0) return undefined;
  if (isNitrileCarbon(graph, atom)) return "nitrile";
  if (isKetoneCarbon(graph, atom)) {
    if (graph.neighbours[atom].some((other) => isKetoneCarbon(graph, other))) return "1,2-dione";
    const isAcylated = (ring: readonly number[]): boolean =>
      !ring.includes(atom) &&
      graph.neighbours[atom].some((other) => ring.includes(other) && graph.piBonds(other) > 0);
    if (graph.rings.some((ring) => isAcylated(ring) && ring.some((member) => graph.atoms[member].charge > 0)))
      return "pyridinium ketone";
    return graph.degree(atom) === 2 ? "aldehyde" : "ketone";
  }
  if (isCarboxylCarbon(graph, atom)) return "carboxyl";
  const nitrogens = graph.neighbours[atom].filter((other) => graph.element(other) === N);
  if (graph.isCarbonylLike(atom)) return nitrogens.length > 0 ? "amide" : "ester";
  const isImineNitrogen = (other: number): boolean =>
    graph.piBonds(other) > 0 && !isNitroNitrogen(graph, other);
  return nitrogens.some(isImineNitrogen) ? "C=N" : "aryl or vinyl";
}

/** What makes this atom's hydrogen removable, in alphabetical order. Empty in alkanes, ethers and arenes. */
export function activatorsOf(graph: Graph, blend: Blend, atom: number): Activator[] {
  const { element, hydrogens, charge, radicalElectrons } = graph.atoms[atom];
  if (element !== C || hydrogens === 0 || charge !== 0 || radicalElectrons > 0) return [];
  if (isNitrileCarbon(graph, atom)) return ["hydrogen cyanide"];
  if (graph.piBonds(atom) > 0) return graph.piBonds(atom) === 2 ? ["triple bond"] : [];
  const diene = cyclopentadieneAt(graph, blend, atom)?.filter((member) => member !== atom) ?? [];
  const found = graph.neighbours[atom].flatMap((other): Activator | [] => {
    const activator = diene.includes(other) ? undefined : activatorAt(graph, other);
    if (activator === "aryl or vinyl" && relaysAcceptor(graph, blend, other)) return "relayed acceptor";
    return activator ?? [];
  });
  if (diene.length > 0) found.push("cyclopentadienyl");
  if (diene.some((member) => graph.neighbours[member].some((other) => isStrongAcceptor(graph, other))))
    found.push("relayed acceptor");
  const isThioether = (other: number): boolean => graph.element(other) === S && graph.degree(other) === 2;
  if (graph.countNeighbours(atom, isThioether) > 1) found.push("dithioacetal");
  if (graph.countNeighbours(atom, (other) => isHalogen(graph.element(other))) === 3) found.push("trihalide");
  return found.sort();
}

/** The two groups that a small ring holds flat beside the atom, as in dimedone or Meldrum's acid; or none. */
export function groupsHeldFlat(graph: Graph, atom: number): Activator[] {
  const groupsIn = (ring: readonly number[]): Activator[] =>
    graph.neighbours[atom].flatMap((other) => (ring.includes(other) && activatorAt(graph, other)) || []);
  const smallRings = graph.rings.filter((ring) => ring.length <= 6 && ring.includes(atom));
  return smallRings.map(groupsIn).find((groups) => groups.length === 2) ?? [];
}
