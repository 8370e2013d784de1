import { B, Br, C, Cl, F, I, N, O, P, S, Si, symbolOf } from "../../chem/graph/elements.js";
import type { Parent } from "../../chem/parent/parent.js";
import { type DomainWarning, unmodelledWarnings } from "./unmodelled.js";

const WELL_MEASURED_ELEMENTS = new Set([B, C, N, O, F, Si, P, S, Cl, Br, I]);
/** Under 1% of the measured molecules are larger. */
const WELL_MEASURED_HEAVY_ATOMS = 60;

/** The ways in which a molecule is unlike those that the network learnt from. */
export function domainWarnings(parent: Parent): DomainWarning[] {
  const { graph, sites } = parent;
  if (sites.length === 0) return [];
  const warnings = unmodelledWarnings(parent);
  const rare = new Set(
    graph.atoms.map(({ element }) => element).filter((element) => !WELL_MEASURED_ELEMENTS.has(element)),
  );
  if (rare.size > 0) {
    const symbols = [...rare].map(symbolOf).join(", ");
    warnings.push({
      code: "RARE_ELEMENT",
      message: `The model has seen few or no measurements with ${symbols}.`,
    });
  }
  if (graph.atoms.every(({ element }) => element !== C)) {
    warnings.push({
      code: "INORGANIC",
      message: "The model has seen few measurements of inorganic compounds.",
    });
  }
  if (graph.atoms.some(({ radicalElectrons }) => radicalElectrons > 0)) {
    warnings.push({ code: "RADICAL", message: "The model does not account for unpaired electrons." });
  }
  if (graph.atoms.length > WELL_MEASURED_HEAVY_ATOMS) {
    warnings.push({
      code: "LARGE_MOLECULE",
      message: `The model has seen few measurements above ${WELL_MEASURED_HEAVY_ATOMS} heavy atoms, and does not account for folding.`,
    });
  }
  return warnings;
}
