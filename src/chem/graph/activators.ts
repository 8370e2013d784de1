/**
 * The groups that make a C-H acidic. The tautomer search, the site rules, the distance spectrum and the training
 * limits all read this one description.
 */
import { C, N, P } from "./elements.js";
import type { Graph } from "./graph.js";
import {
  isCarboxylCarbon,
  isImineLike,
  isKetoneCarbon,
  isNitrileCarbon,
  isNitroNitrogen,
  isOxidisedCentre,
} from "./groups.js";

const KETONES = ["ketone", "aldehyde", "1,2-dione", "pyridinium ketone"] as const;
const CARBONYLS = [...KETONES, "ester", "amide"] as const;
/** A carboxyl group is not among them: it is an anion long before any C-H ionises. */
const ACCEPTORS = [...CARBONYLS, "nitro", "nitrile", "sulfonyl", "sulfinyl", "phosphoryl"] as const;

export type Activator =
  | (typeof ACCEPTORS)[number]
  | "carboxyl"
  | "cation"
  | "C=N"
  | "aryl or vinyl"
  | "relayed acceptor"
  | "cyclopentadienyl"
  | "dithioacetal"
  | "trihalide"
  | "triple bond"
  | "hydrogen cyanide";

const isOneOf =
  (kinds: readonly Activator[]) =>
  (activator?: Activator): boolean =>
    kinds.includes(activator!);
export const isKetone = isOneOf(KETONES);
export const isCarbonyl = isOneOf(CARBONYLS);
export const isAcceptor = isOneOf(ACCEPTORS);

/** The group that begins at this neighbour of a C-H, if it stabilises a carbanion. */
export function activatorAt(
  graph: Graph,
  atom: number,
  charge = graph.atoms[atom].charge,
): Activator | undefined {
  const element = graph.element(atom);
  if (isNitroNitrogen(graph, atom)) return "nitro";
  if (isOxidisedCentre(graph, atom))
    return element === P ? "phosphoryl" : graph.piBonds(atom) > 1 ? "sulfonyl" : "sulfinyl";
  if (charge > 0) return "cation";
  if (element !== C || graph.piBonds(atom) === 0) return undefined;
  if (isNitrileCarbon(graph, atom)) return "nitrile";
  if (isKetoneCarbon(graph, atom)) return ketoneAt(graph, atom);
  if (isCarboxylCarbon(graph, atom)) return "carboxyl";
  const nitrogens = graph.neighbours[atom].filter((other) => graph.element(other) === N);
  if (graph.isCarbonylLike(atom)) return nitrogens.length > 0 ? "amide" : "ester";
  const isImineNitrogen = (other: number): boolean =>
    graph.piBonds(other) > 0 && !isNitroNitrogen(graph, other);
  return nitrogens.some(isImineNitrogen) ? "C=N" : "aryl or vinyl";
}

function ketoneAt(graph: Graph, atom: number): Activator {
  if (graph.neighbours[atom].some((other) => isKetoneCarbon(graph, other))) return "1,2-dione";
  const isAcylatedCation = (ring: readonly number[]): boolean =>
    ring.some((member) => graph.atoms[member].charge > 0) &&
    !ring.includes(atom) &&
    graph.neighbours[atom].some((other) => ring.includes(other) && graph.piBonds(other) > 0);
  if (graph.rings.some(isAcylatedCation)) return "pyridinium ketone";
  return graph.degree(atom) === 2 ? "aldehyde" : "ketone";
}

/** For each small ring of the atom, the neighbours that it holds flat. */
export function neighboursHeldFlat(graph: Graph, atom: number, largestRing = 6): number[][] {
  return graph.rings
    .filter((ring) => ring.length <= largestRing && ring.includes(atom))
    .map((ring) => graph.neighbours[atom].filter((other) => ring.includes(other)));
}

/** The two groups that one ring holds flat beside the atom, as in dimedone or Meldrum's acid; or none. */
export function groupsHeldFlat(graph: Graph, atom: number): Activator[] {
  const groupsOf = (held: number[]): Activator[] => held.flatMap((other) => activatorAt(graph, other) ?? []);
  const byRing = neighboursHeldFlat(graph, atom).map(groupsOf);
  return byRing.find((groups) => groups.length === 2) ?? [];
}

/**
 * A carbon whose hydrogen takes part in tautomerism: next to nitro, or between two activating groups.
 * Singly activated carbons stay out, or glucose and fructose would be one compound through their enediol.
 */
export function isMobileCarbon(graph: Graph, atom: number): boolean {
  if (graph.element(atom) !== C) return false;
  let [acceptors, carbonyls, imines] = [0, 0, 0];
  for (const other of graph.neighbours[atom]) {
    const activator = activatorAt(graph, other, 0);
    if (activator === "nitro") return true;
    if (activator === undefined) continue;
    // An enamine must count as its imine does, or the answer would depend on the tautomer.
    if (isImineLike(graph, other)) imines++;
    else if (isAcceptor(activator)) acceptors++;
    if (isCarbonyl(activator)) carbonyls++;
  }
  return acceptors > 0 && acceptors + imines > 1 && carbonyls + imines > 0;
}
