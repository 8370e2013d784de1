/** Congeneric series of carbon acids, and the bonds that might track the pKa within one. */
import { C, N, O, S } from "#src/chem/graph/elements.js";
import type { Graph } from "#src/chem/graph/graph.js";
import { settleCharges } from "#src/chem/graph/resonance.js";
import { activatorAt } from "#src/chem/graph/activators.js";
import { SiteClass, type SpectrumSite } from "#src/spectrum/model/sites.js";
import { optimise } from "../labels/xtb/optimise.js";

export interface Series {
  readonly name: string;
  /** Matches `SpectrumSite.group`. */
  readonly group: RegExp;
  /** Both groups are in one ring with the C-H. Otherwise the C-H is in no ring. */
  readonly isCyclic?: true;
  /** SMILES with `*` for a substituent. Their rings are numbered from 8, which leaves the rest to it. */
  readonly templates: readonly string[];
}

export const SERIES: readonly Series[] = [
  {
    name: "cyclic 1,3-diketones",
    group: /^ketone \+ ketone$/,
    isCyclic: true,
    templates: ["O=C8CCCC(=O)C8*", "O=C8CCC(=O)C8*", "O=C8CC(=O)CC(*)C8", "O=C8CC(=O)CCC8*"],
  },
  {
    name: "open 1,3-diketones",
    group: /^ketone \+ ketone$/,
    templates: ["CC(=O)CC(=O)*", "CC(=O)CC(=O)C*", "CC(=O)C(*)C(C)=O"],
  },
  { name: "nitroalkanes", group: /^nitro$/, templates: ["[O-][N+](=O)C*", "[O-][N+](=O)CC*"] },
  {
    name: "aryl nitroalkanes",
    group: /^(aryl or vinyl \+ nitro|nitro \+ relayed acceptor)$/,
    templates: ["[O-][N+](=O)Cc8ccc(*)cc8"],
  },
  {
    name: "1,1-dinitroalkanes",
    group: /^nitro \+ nitro$/,
    templates: ["[O-][N+](=O)C(C*)[N+](=O)[O-]", "[O-][N+](=O)C(CC*)[N+](=O)[O-]"],
  },
  {
    name: "cyclic keto esters",
    group: /^ester \+ ketone$/,
    isCyclic: true,
    templates: ["O=C8COC(=O)C8*", "O=C8CC(=O)OC8*", "O=C8CC(=O)OC(*)C8"],
  },
  {
    name: "open keto esters",
    group: /^ester \+ ketone$/,
    templates: ["COC(=O)CC(=O)*", "COC(=O)CC(=O)C*", "COC(=O)C(*)C(C)=O"],
  },
  {
    name: "open keto amides",
    group: /^amide \+ ketone$/,
    templates: ["NC(=O)CC(=O)*", "NC(=O)CC(=O)C*", "CC(=O)CC(=O)Nc8ccc(*)cc8"],
  },
  {
    name: "nitrile carbonyls",
    group: /^(amide|ester|ketone) \+ nitrile$/,
    templates: ["N#CCC(=O)*", "N#CC(*)C(=O)OC"],
  },
  {
    name: "sulfonyl carbonyls",
    group: /^(amide|ester|ketone) \+ sulfonyl$/,
    templates: ["CS(=O)(=O)CC(=O)*", "CC(=O)CS(=O)(=O)*"],
  },
];

/** The first atom of each group on the C-H other than aryl and vinyl. */
const groupAtoms = ({ graph, atom }: SpectrumSite): number[] =>
  graph.neighbours[atom].filter(
    (other) => (activatorAt(graph, other) ?? "aryl or vinyl") !== "aryl or vinyl",
  );

export function seriesOf(site: SpectrumSite): Series | undefined {
  if (site.siteClass !== SiteClass.CARBON_ACID || !isCongener(site)) return undefined;
  return SERIES.find((series) => series.group.test(site.group) && Boolean(series.isCyclic) === site.isCyclic);
}

/** Thiocarbonyls, enediols, hydroxyquinones, tropolones and squaric acids have the groups, but another π system. */
function isCongener(site: SpectrumSite): boolean {
  const { graph, atom } = site;
  const groups = groupAtoms(site);
  const isThiocarbonyl = groups.some((group) => endsOf(graph, group).some((end) => graph.element(end) === S));
  const isPlainRing = (ring: readonly number[]): boolean =>
    (ring.length === 5 || ring.length === 6) &&
    groups.every((group) => ring.includes(group)) &&
    ring.filter((member) => graph.isCarbonylLike(member)).length === 2;
  const rings = graph.rings.filter((ring) => ring.includes(atom));
  return !isThiocarbonyl && graph.terminalOxygens(atom) === 0 && rings.every(isPlainRing);
}

export const FORMS = ["acid", "anion"] as const;
export type Form = (typeof FORMS)[number];

/** The bonds from the C-H to its groups, and the C=O, N=O, S=O or C≡N bonds in them. Undefined if xtb fails. */
export function bondLengths(
  site: SpectrumSite,
  form: Form,
  cacheFolder: string,
): Map<string, number> | undefined {
  const { graph, atom } = site;
  const groups = groupAtoms(site);
  const options = { cacheFolder, level: "tight" } as const;
  const optimised =
    form === "acid"
      ? optimise(graph, options)
      : optimise(anionOf(site), { ...options, eclipsed: horseshoe(site) });
  if (!optimised) return undefined;
  const { distance } = optimised;
  const kinds = {
    "bond at the C-H": groups.map((group) => distance(atom, group)),
    "bond in a group": groups.flatMap((group) => endsOf(graph, group).map((end) => distance(group, end))),
  };
  return new Map(
    Object.entries(kinds).flatMap(([kind, lengths]) => [
      [`${form}, shortest ${kind}`, Math.min(...lengths)],
      [`${form}, longest ${kind}`, Math.max(...lengths)],
    ]),
  );
}

function endsOf(graph: Graph, group: number): number[] {
  const ends = graph.neighbours[group].filter((end) => graph.degree(end) === 1 && graph.element(end) !== C);
  return ends.filter(
    (end) => graph.bond(group, end).order > 1 || (graph.element(group) === N && graph.element(end) === O),
  );
}

function anionOf({ graph, atom }: SpectrumSite): Graph {
  const anion = graph.clone();
  anion.atoms[atom].hydrogens--;
  anion.atoms[atom].charge--;
  settleCharges(anion);
  return anion;
}

/** An open dicarbonyl's anion has several flat shapes with different bond lengths. A series must keep to one. */
function horseshoe(site: SpectrumSite): number[][] {
  const { graph, atom } = site;
  const carbonyls = groupAtoms(site).filter((group) => graph.isCarbonylLike(group));
  if (carbonyls.length !== 2 || site.isCyclic) return [];
  return carbonyls.map((carbon, index) => [endsOf(graph, carbon)[0], carbon, atom, carbonyls[1 - index]]);
}
