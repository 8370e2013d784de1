import type { Graph, ParentAtom } from "../graph/graph.js";
import type { Blend } from "../tautomers/reference-tautomer.js";
import type { SiteGroup } from "../sites/site-groups.js";

export type { ParentAtom };

export interface ParentSite {
  readonly atom: ParentAtom;
  readonly group: SiteGroup;
  /** An acid holds its proton in the reference form; a base does not. */
  readonly kind: "acid" | "base";
  readonly protonated: boolean;
  /** The share of the best tautomers in which the site holds its proton. */
  readonly referenceOccupancy: number;
  /** Equal for sites that the molecule's symmetry exchanges. */
  readonly symmetryClass: number;
}

/** What all salts, charge forms, tautomers and atom orders of a compound have in common. */
export interface Parent {
  readonly inchiKey: string;
  readonly smiles: string;
  /** For each parent atom, its index in `smiles`. They differ only after a labelled hydrogen. */
  readonly smilesAtoms: readonly number[];
  /** The reference form: as `smiles`, except that a betaine's acid has its proton. */
  readonly graph: Graph;
  readonly blend: Blend;
  readonly sites: readonly ParentSite[];
  /** The net charge with every site deprotonated. */
  readonly bareCharge: number;
}
