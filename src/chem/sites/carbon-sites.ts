import { type Activator, activatorAt, isAcceptor, isKetone, isMobileCarbon } from "../graph/activators.js";
import { C, F, S, isHalogen } from "../graph/elements.js";
import type { Graph } from "../graph/graph.js";
import { isNitrileCarbon, isNitroNitrogen } from "../graph/groups.js";
import type { Blend } from "../tautomers/reference-tautomer.js";
import type { SiteGroup } from "./site-groups.js";

const bearsAcceptor = (graph: Graph, atom: number): boolean =>
  graph.neighbours[atom].some((other) => isAcceptor(activatorAt(graph, other)));

/** All that would steady an anion on this carbon, in alphabetical order. Empty in alkanes and ethers. */
export function activatorsOf(graph: Graph, blend: Blend, atom: number): Activator[] {
  const diene = cyclopentadieneAt(graph, blend, atom)?.filter((member) => member !== atom) ?? [];
  const found = graph.neighbours[atom].flatMap((other): Activator | [] => {
    const activator = diene.includes(other)
      ? undefined
      : activatorAt(graph, other, blend.atoms[other].charge);
    const isConjugated = activator === "aryl or vinyl" || activator === "C=N";
    return isConjugated && relaysAcceptor(graph, blend, other) ? "relayed acceptor" : (activator ?? []);
  });
  if (diene.length > 0) found.push("cyclopentadienyl");
  if (diene.some((member) => bearsAcceptor(graph, member))) found.push("relayed acceptor");
  const isThioether = (other: number): boolean => graph.element(other) === S && graph.degree(other) === 2;
  if (graph.countNeighbours(atom, isThioether) > 1) found.push("dithioacetal");
  if (graph.countNeighbours(atom, (other) => isHalogen(graph.element(other))) === 3) found.push("trihalide");
  return found.sort();
}

/** The group of a C-H that is acidic enough to be a site. */
export function carbonGroup(graph: Graph, blend: Blend, atom: number): SiteGroup | undefined {
  const { hydrogens, piBonds, charge } = blend.atoms[atom];
  if (hydrogens === 0 || piBonds >= 1 || charge !== 0) return undefined;
  const activators = activatorsOf(graph, blend, atom);
  if (activators.length === 0) return undefined;
  if (activators.includes("nitro")) return "nitroalkane C-H";
  const direct = activators.filter((each) => isAcceptor(each) || each === "cation");
  const [isRelayed, isDiene] = (["relayed acceptor", "cyclopentadienyl"] as const).map((each) =>
    activators.includes(each),
  );
  const isAssisted = direct.length > 0 ? isRelayed || isDiene : isRelayed && isDiene;
  if (isAssisted || isMobileCarbon(graph, atom) || (direct.length > 1 && direct.some(isAcceptor)))
    return "activated C-H";
  return direct.some(isKetone) ? "ketone C-H" : undefined;
}

/** The ring of which this is the saturated carbon, as in indene or fluorene. Its anion is aromatic. */
function cyclopentadieneAt(graph: Graph, blend: Blend, atom: number): readonly number[] | undefined {
  const fits = (member: number): boolean =>
    member === atom ||
    (graph.element(member) === C && blend.atoms[member].piBonds > 0 && !graph.isCarbonylLike(member));
  return graph.rings.find((ring) => ring.length === 5 && ring.includes(atom) && ring.every(fits));
}

/** The first carbon of a nitro-, cyano- or perfluorophenyl group, or of a vinyl group that ends in an acceptor. */
function relaysAcceptor(graph: Graph, blend: Blend, carbon: number): boolean {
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
