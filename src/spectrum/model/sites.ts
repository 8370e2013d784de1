import { type Activator, groupsHeldFlat } from "../../chem/graph/activators.js";
import { C } from "../../chem/graph/elements.js";
import { isNitrileCarbon } from "../../chem/graph/groups.js";
import { activatorsOf } from "../../chem/sites/carbon-sites.js";
import type { Graph } from "../../chem/graph/graph.js";
import type { Parent, ParentAtom } from "../../chem/parent/parent.js";
import { type SiteGroup, TYPICAL_PKA } from "../../chem/sites/site-groups.js";
import { type AtomType, atomTypes } from "./atom-types.js";
import { ketoForm } from "./keto-form.js";
import { typicalCarbonPKa } from "./typical-carbon-pka.js";

/** Each has a model of its own. */
export enum SiteClass {
  OXYACID = "OXYACID",
  AMINE_ACID = "AMINE_ACID",
  CARBON_ACID = "CARBON_ACID",
  SULFUR_ACID = "SULFUR_ACID",
  ALKYLAMINE = "ALKYLAMINE",
  AROMATIC_AMINE = "AROMATIC_AMINE",
  IMINE = "IMINE",
}

const GROUPS: Record<"acid" | "base", Partial<Record<SiteClass, readonly SiteGroup[]>>> = {
  acid: {
    OXYACID: [
      "carboxylic acid",
      "phosphorus acid",
      "sulfur oxyacid",
      "boronic acid",
      "hydroxamic acid",
      "oxime",
      "hydroxylamine",
      "other oxyacid",
      "phenol",
      "enol",
      "alcohol",
    ],
    AMINE_ACID: [
      "amide",
      "imide",
      "sulfonamide",
      "acyl sulfonamide",
      "ring N-H",
      "conjugated N-H",
      "tautomeric ring N",
    ],
    SULFUR_ACID: ["thioacid", "thiol", "thiophenol"],
  },
  base: {
    ALKYLAMINE: ["primary amine", "secondary amine", "tertiary amine", "hydrazine or hydroxylamine"],
    AROMATIC_AMINE: ["aniline", "aromatic N", "tautomeric ring N"],
    IMINE: ["imine", "amidine", "guanidine", "azo N"],
  },
};

export interface SpectrumSite {
  readonly atom: ParentAtom;
  readonly siteClass: SiteClass;
  readonly kind: "acid" | "base";
  /** The functional group; for a C-H, what activates it. */
  readonly group: string;
  /** In a ring. A C-H counts only in one that holds two of its groups flat, which makes it far more acidic. */
  readonly isCyclic: boolean;
  /** A round value for a plain member of the group. The model gives the difference from it. */
  readonly typicalPKa: number;
  /** The positions in `Parent.sites` that stand for this proton. None for a C-H that the network leaves out. */
  readonly parentSites: readonly number[];
  /** The tautomer in which the site is read, and the types of its atoms. */
  readonly graph: Graph;
  readonly types: readonly AtomType[];
}

/** The parent's sites that belong to a class, then every activated C-H. */
export function spectrumSites(parent: Parent): SpectrumSite[] {
  const keto = ketoForm(parent);
  const types = atomTypes(parent.graph);
  const ketoTypes = keto.graph === parent.graph ? types : atomTypes(keto.graph);

  const sites = parent.sites.flatMap(({ atom, group, kind }, index): SpectrumSite[] => {
    const siteClass = Object.values(SiteClass).find((name) => GROUPS[kind][name]?.includes(group));
    if (!siteClass || keto.enolCarbons.has(atom)) return [];
    return [
      {
        atom,
        siteClass,
        kind,
        group,
        isCyclic: parent.graph.shareRing(atom, atom),
        typicalPKa: TYPICAL_PKA[group],
        parentSites: [index],
        graph: parent.graph,
        types,
      },
    ];
  });
  for (const atom of keto.graph.atoms.keys()) {
    const activators = carbonAcidAt(keto.graph, parent, atom);
    if (activators.length === 0) continue;
    const heldFlat = groupsHeldFlat(keto.graph, atom);
    sites.push({
      atom: atom as ParentAtom,
      siteClass: SiteClass.CARBON_ACID,
      kind: "acid",
      group: activators.join(" + "),
      isCyclic: heldFlat.length > 0,
      typicalPKa: typicalCarbonPKa(activators, heldFlat),
      parentSites: parent.sites.flatMap((site, index) =>
        (keto.enolCarbons.get(site.atom) ?? site.atom) === atom ? index : [],
      ),
      graph: keto.graph,
      types: ketoTypes,
    });
  }
  return sites;
}

/** What makes this atom's hydrogen removable. Empty unless it is an activated C-H. */
function carbonAcidAt(graph: Graph, { blend }: Parent, atom: number): Activator[] {
  const { element, hydrogens, charge, radicalElectrons } = graph.atoms[atom];
  if (element !== C || hydrogens === 0 || charge !== 0 || radicalElectrons > 0) return [];
  if (isNitrileCarbon(graph, atom)) return ["hydrogen cyanide"];
  if (graph.piBonds(atom) > 0) return graph.piBonds(atom) === 2 ? ["triple bond"] : [];
  return activatorsOf(graph, blend, atom);
}
