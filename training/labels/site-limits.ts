/**
 * Model-reasoned limits on sites that sources seldom list, and whose calculated values are often units off.
 * Nothing else would keep them from drifting.
 */
import { type Activator, activatorAt, groupsHeldFlat, isKetone } from "#src/chem/graph/activators.js";
import { C, O, S, isHalogen } from "#src/chem/graph/elements.js";
import type { Graph } from "#src/chem/graph/graph.js";
import { isImineLike } from "#src/chem/graph/groups.js";
import type { Parent, ParentSite } from "#src/chem/parent/parent.js";
import type { SiteGroup } from "#src/chem/sites/site-groups.js";

/** On the micro-pKa in the reference form. */
export interface Limit {
  readonly pKa: number;
  /** 1 for a lower bound, -1 for an upper one. */
  readonly bound: 1 | -1;
}

type Applies = (parent: Parent, site: ParentSite) => boolean;
const always: Applies = () => true;
const atLeast = (pKa: number): Limit => ({ pKa, bound: 1 });
const atMost = (pKa: number): Limit => ({ pKa, bound: -1 });

/** A site takes the first row that fits it. */
const LIMITS: readonly (readonly [SiteGroup, Limit, Applies])[] = [
  ["thione", atMost(2), always],
  ["enol", atMost(-0.5), isCarbonylOfEnol],
  ["conjugated carbonyl", atMost(-1), isOpenDicarbonyl],
  ["amide", atLeast(15), isPlainAmide],
  ["ketone C-H", atLeast(16), isPlainKetone],
  ["ketone C-H", atLeast(12), always],
  ["activated C-H", atMost(5.5), isFlatBetweenAcyls],
  [
    "activated C-H",
    atLeast(15),
    openMethylene((groups) => groups.includes("sulfinyl") || groups.includes("phosphoryl")),
  ],
  [
    "activated C-H",
    atLeast(13),
    openMethylene((groups) => groups.includes("amide") || groups.includes("C=N")),
  ],
  ["activated C-H", atLeast(12.5), openMethylene((groups) => groups.every((group) => group === "ester"))],
];

export function siteLimit(parent: Parent, site: ParentSite): Limit | undefined {
  if (parent.graph.charge !== 0) return undefined;
  return LIMITS.find(([group, , applies]) => group === site.group && applies(parent, site))?.[1];
}

/** The other oxygen of a 1,3-diketone's enol. */
function isCarbonylOfEnol({ graph, blend }: Parent, { atom, protonated }: ParentSite): boolean {
  return !protonated && !blend.atoms[graph.neighbours[atom][0]].inPlanarRing;
}

function isOpenDicarbonyl({ graph, blend }: Parent, { atom }: ParentSite): boolean {
  const [carbon] = graph.neighbours[atom];
  const isNoEnone = graph.neighbours[carbon].every(
    (other) => other === atom || graph.piBonds(other) === 0 || blend.atoms[other].aromatic > 0,
  );
  return isNoEnone && !blend.atoms[carbon].inPlanarRing;
}

function isPlainAmide({ graph }: Parent, { atom }: ParentSite): boolean {
  return graph.neighbours[atom].every((other) => isAlkyl(graph, other) || isPlainAcyl(graph, other, atom));
}

/** Nothing but one carbonyl group helps its anion. */
function isPlainKetone({ graph }: Parent, { atom }: ParentSite): boolean {
  const isLoneKetone = (carbon: number): boolean =>
    isKetone(activatorAt(graph, carbon)) &&
    !graph.neighbours[carbon].some((other) => graph.isCarbonylLike(other));
  const isInert = (other: number): boolean => graph.piBonds(other) === 0 && graph.element(other) !== S;
  return (
    isAlkyl(graph, atom) && graph.neighbours[atom].every((other) => isLoneKetone(other) || isInert(other))
  );
}

/** As in Meldrum's acid, whose anion needs no twist. */
function isFlatBetweenAcyls({ graph }: Parent, { atom }: ParentSite): boolean {
  return groupsHeldFlat(graph, atom).filter((group) => group === "ester" || group === "amide").length === 2;
}

/** A CH2 with weak activators, as in malonamides and malonates. A small ring would make it far more acidic. */
function openMethylene(fits: (groups: (Activator | undefined)[]) => boolean): Applies {
  return ({ graph }, { atom }) => {
    const groups = graph.neighbours[atom].map((other) =>
      isImineLike(graph, other) ? "C=N" : activatorAt(graph, other),
    );
    const isInSmallRing = graph.rings.some((ring) => ring.length <= 6 && ring.includes(atom));
    return groups.length === 2 && !isInSmallRing && !groups.some(isKetone) && fits(groups);
  };
}

const isAlkyl = (graph: Graph, atom: number): boolean =>
  graph.element(atom) === C &&
  graph.piBonds(atom) === 0 &&
  !graph.neighbours[atom].some((other) => isHalogen(graph.element(other)));

const isPlainAcyl = (graph: Graph, carbon: number, nitrogen: number): boolean =>
  graph.element(carbon) === C &&
  graph.neighbours[carbon].every(
    (other) =>
      other === nitrogen ||
      isAlkyl(graph, other) ||
      (graph.element(other) === O && graph.degree(other) === 1),
  );
