import { join } from "node:path";
import { maxIndex } from "d3-array";
import type { SiteGroup } from "#src/chem/sites/site-groups.js";
import { tautomerGroupsOf } from "#src/chem/sites/tautomer-groups.js";
import { ionisedFractions } from "#src/equilibrium/ionisation.js";
import { solve } from "#src/equilibrium/solve.js";
import { macrostateFractions } from "#src/equilibrium/titration.js";
import { logD, solveInOctanol } from "#src/equilibrium/transfer.js";
import type { Network } from "#src/ml/network/network.js";
import { isLaterStep, type PartitionDoubts, rawVariances } from "#src/ml/network/uncertainty.js";
import { assignedValues } from "./assigned-values.js";
import { MAX_TRAINING_SITES, MEASURED_PH } from "./labels.js";
import { trimmed } from "./trim.js";
import { standardisedRows } from "./usable-rows.js";

export const HELD_OUT_SPLITS = ["held-out-drug-like", "held-out-small"] as const;

/** The table of held-out values that a verdict took out. */
export const JUDGED_WRONG = "held-out-judged-wrong";

export interface Residual {
  readonly table: string;
  readonly isLaterStep: boolean;
  readonly group: SiteGroup;
  /** Predicted less measured. */
  readonly error: number;
  readonly variances: ReturnType<typeof rawVariances>;
}

export async function heldOutResiduals(
  workFolder: string,
  network: Network,
  tables: readonly string[] = HELD_OUT_SPLITS,
): Promise<Residual[]> {
  const residuals: Residual[] = [];
  for (const table of tables) {
    for await (const { parent, pKa, energies, step } of assignedValues(workFolder, table, network)) {
      const { group } = parent.sites[maxIndex(step.shares)];
      const variances = rawVariances(energies, step.shares);
      residuals.push({
        table,
        isLaterStep: isLaterStep(step.fromCharge),
        group,
        error: step.pKa - pKa,
        variances,
      });
    }
  }
  return residuals;
}

export interface PartitionResidual extends PartitionDoubts {
  /** The file that the value comes from. */
  readonly source: string;
  readonly error: number;
}

/** Reads the table that `exportLipophilicity` wrote. */
export async function partitionResiduals(workFolder: string, network: Network): Promise<PartitionResidual[]> {
  const residuals: PartitionResidual[] = [];
  for await (const [{ parent: whole }, row] of standardisedRows(
    join(workFolder, "held-out-lipophilicity.tsv"),
  )) {
    const parent = trimmed(whole, MAX_TRAINING_SITES)!;
    const [{ transfer, expectedLogPError, ...model }] = await network.predict([parent]);
    const macrostates = solve(model);
    const [water, octanol] = [macrostates, solveInOctanol(model, transfer, parent.bareCharge)].map((each) =>
      each.map(({ logSum }) => logSum),
    );
    const neutral = -parent.bareCharge;
    const isLogD = row.property === "logD";
    const predicted = isLogD ? logD(water, octanol, MEASURED_PH) : octanol[neutral] - water[neutral];
    const roles = { sites: parent.sites, tautomerGroups: tautomerGroupsOf(parent) };
    const unionised = 1 - Math.max(0, ...ionisedFractions(roles, macrostates[neutral]?.occupancy ?? []));
    const ionisedShare =
      1 - unionised * (isLogD ? (macrostateFractions(water, MEASURED_PH)[neutral] ?? 0) : 1);
    residuals.push({
      source: row.file,
      error: predicted - Number(row.value),
      expectedLogPError,
      ionisedShare,
    });
  }
  return residuals;
}
