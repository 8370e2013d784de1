/** Typical bond lengths, which depend neither on coordinates nor on the resonance form that is drawn. */
import { C, N, O, symbolOf } from "./elements.js";
import type { Parent } from "../parent/parent.js";

/** A conjugated bond is a single one from an unsaturated carbon, as in an amide, an aniline or a phenol. */
export type BondType = "single" | "conjugated" | "aromatic" | "double" | "triple";

/** Two bonds between the same elements are alike when their lengths agree this well, in ångströms. */
export const LENGTH_TOLERANCE = 0.05;

/**
 * In ångströms, by the two elements in order of atomic number. A type that is left out has the single bond's
 * length. For other pairs, the bond's order stands in for its length.
 */
export const TYPICAL_LENGTHS: Record<string, { single: number } & Partial<Record<BondType, number>>> = {
  "C-C": { single: 1.52, conjugated: 1.49, aromatic: 1.39, double: 1.33, triple: 1.19 },
  "C-N": { single: 1.47, conjugated: 1.37, aromatic: 1.34, double: 1.28, triple: 1.14 },
  "C-O": { single: 1.43, conjugated: 1.35, aromatic: 1.37, double: 1.22 },
  "C-F": { single: 1.35 },
  "C-P": { single: 1.82, aromatic: 1.74, double: 1.68 },
  "C-S": { single: 1.82, conjugated: 1.76, aromatic: 1.72, double: 1.66 },
  "C-Cl": { single: 1.78, conjugated: 1.74 },
  "C-Br": { single: 1.95, conjugated: 1.89 },
  "C-I": { single: 2.15, conjugated: 2.09 },
  "N-N": { single: 1.42, aromatic: 1.35, double: 1.24, triple: 1.12 },
  "N-O": { single: 1.42, aromatic: 1.4, double: 1.22 },
  "N-P": { single: 1.66, double: 1.58 },
  "N-S": { single: 1.63, aromatic: 1.65, double: 1.54 },
  "O-P": { single: 1.58, double: 1.48 },
  "O-S": { single: 1.57, double: 1.44 },
};

export function bondType({ graph, blend }: Pick<Parent, "graph" | "blend">, bond: number): BondType {
  const { from, to } = graph.bonds[bond];
  const { order, inPlanarRing } = blend.bonds[bond];
  if (inPlanarRing) return "aromatic";
  if (order > 2.5) return "triple";
  // Both oxygens of a nitro group have one length, whichever is drawn with the double bond.
  const isOxide = (centre: number, oxygen: number): boolean =>
    graph.element(centre) === N &&
    graph.element(oxygen) === O &&
    graph.degree(oxygen) === 1 &&
    graph.terminalOxygens(centre) > 1;
  if (order >= 1.5 || isOxide(from, to) || isOxide(to, from)) return "double";
  const isUnsaturatedCarbon = (atom: number): boolean =>
    graph.element(atom) === C && blend.atoms[atom].piBonds > 0;
  return isUnsaturatedCarbon(from) || isUnsaturatedCarbon(to) ? "conjugated" : "single";
}

/**
 * A number that two bonds between the same elements share when their lengths agree within the tolerance. The
 * table has no chain of lengths in which only neighbours agree, so this loses nothing; a test holds that.
 */
export function lengthClass(first: number, second: number, type: BondType): number {
  const lengths =
    TYPICAL_LENGTHS[`${symbolOf(Math.min(first, second))}-${symbolOf(Math.max(first, second))}`];
  if (!lengths) return { single: 0, conjugated: 0, aromatic: 1, double: 2, triple: 3 }[type];
  const own = lengths[type] ?? lengths.single;
  return Object.values(lengths).findIndex((length) => Math.abs(length - own) <= LENGTH_TOLERANCE + 1e-9);
}
