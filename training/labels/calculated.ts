/** Labels for pre-training, from pKa, logP and logD values that other programs calculated. */
import { join } from "node:path";
import { TYPICAL_PKA } from "#src/chem/sites/site-groups.js";
import type { Standardised } from "#src/chem/parent/standardise.js";
import { type Example, type Label, logDLabel, logPLabel, MEASURED_PH, stepLabel } from "./labels.js";
import { type Row, standardisedRows } from "./usable-rows.js";

/** A site whose group's typical pKa is this close to a value may or may not be ionised there. */
const DOUBT = 2.5;
const BOUND_WEIGHT = 0.5;

export async function* calculatedExamples(dataFolder: string): AsyncGenerator<Example> {
  for await (const [molecule, row] of standardisedRows(join(dataFolder, "calculated/chebi.tsv.gz"))) {
    yield { parent: molecule.parent, labels: wholeLadder(molecule, row) };
  }
  for await (const [molecule, row] of standardisedRows(join(dataFolder, "calculated/chembl.tsv.gz"))) {
    yield {
      parent: molecule.parent,
      labels: [
        ...outermost(molecule, row, "acid"),
        ...outermost(molecule, row, "base"),
        ...partition(molecule, row),
      ],
    };
  }
}

function partition({ parent }: Standardised, { logp, logd74 }: Row): Label[] {
  const [logP, logD] = [logp, logd74].map(parseFloat);
  if (!Number.isFinite(logP + logD)) return [];
  // The programs give a zwitterion the logP of its uncharged form, or of its charged one.
  const isAmpholyte = parent.sites.some(({ kind, group }) => kind === "acid" && TYPICAL_PKA[group] < 6);
  const isPlain =
    !isAmpholyte || parent.sites.every(({ kind, group }) => kind === "acid" || TYPICAL_PKA[group] < 6);
  return [
    ...(isPlain && parent.graph.charge === 0 ? logPLabel(parent, logP, 0.5) : []),
    logDLabel(MEASURED_PH, logD, 0.3),
  ];
}

/** The charge with every acid protonated and no base. A quaternary ion may have a neutral parent. */
const restingCharge = ({ parent, charge }: Standardised): number => Math.max(charge, parent.graph.charge);

/** Every value is given, so their order gives their steps. Past either end of the scale, only a bound is kept. */
function wholeLadder(molecule: Standardised, row: Row): Label[] {
  const [acids, bases] = [row.all_acid_pkas, row.all_base_pkas].map((cell) =>
    cell ? cell.split(";").map(Number) : [],
  );
  // The file keeps at most eight values, so a long list of bases may lack some, which would shift every step.
  if (molecule.charge > molecule.parent.graph.charge || bases.length > 5) return [];
  const values = [-Infinity, ...[...acids, ...bases].sort((a, b) => a - b), Infinity];
  const topCharge = restingCharge(molecule) + bases.length + 1;
  const weight = Math.min(1, 3 / values.filter((value) => value > 0 && value < 14).length);
  return values.flatMap((value, index) => {
    const label = (target: number, bound: Label["bound"]): Label[] =>
      stepLabel(molecule.parent, topCharge - index, target, bound ? BOUND_WEIGHT : weight, bound);
    if (value < 0) return values[index + 1] >= 0 ? label(0, -1) : [];
    if (value > 14) return values[index - 1] <= 14 ? label(14, 1) : [];
    return label(value, 0);
  });
}

/** The most acidic or the most basic value. Its step depends on how many opposite sites are ionised there. */
function outermost(molecule: Standardised, row: Row, kind: "acid" | "base"): Label[] {
  const [cell, oppositeCell] = kind === "acid" ? [row.acid_pka, row.base_pka] : [row.base_pka, row.acid_pka];
  if (cell === "NA") return [];
  const { parent } = molecule;
  const outward = kind === "acid" ? 1 : -1;
  const firstStep = restingCharge(molecule) + (kind === "acid" ? 0 : 1);
  if (cell === "") return stepLabel(parent, firstStep, kind === "acid" ? 14 : 0, BOUND_WEIGHT, outward);

  const value = Number(cell);
  const lead = (pKa: number): number => outward * (pKa - value);
  const leads = parent.sites
    .filter((site) => site.kind !== kind)
    .map(({ group }) => lead(TYPICAL_PKA[group]))
    .filter((margin) => margin > -DOUBT);
  let ionised: number;
  if (oppositeCell === "NA") {
    if (leads.length > 1 || leads[0] < DOUBT) return [];
    ionised = leads.length;
  } else if (oppositeCell === "" || lead(Number(oppositeCell)) < 0) ionised = 0;
  else if (leads.length <= 1) ionised = 1;
  else return [];
  return stepLabel(parent, firstStep + outward * ionised, value, 1);
}
