import { maxIndex } from "d3-array";
import type { Parent } from "#src/chem/parent/parent.js";
import type { SiteGroup } from "#src/chem/sites/site-groups.js";
import type { Network } from "#src/ml/network/network.js";
import { rawVariances } from "#src/ml/network/uncertainty.js";
import { assignedValues } from "./assigned-values.js";

export const HELD_OUT_SPLITS = ["held-out-drug-like", "held-out-small"] as const;

export interface Residual {
  readonly split: (typeof HELD_OUT_SPLITS)[number];
  readonly parent: Parent;
  readonly fromCharge: number;
  readonly group: SiteGroup;
  /** Predicted less measured. */
  readonly error: number;
  readonly variances: ReturnType<typeof rawVariances>;
}

export async function heldOutResiduals(workFolder: string, network: Network): Promise<Residual[]> {
  const residuals: Residual[] = [];
  for (const split of HELD_OUT_SPLITS) {
    for await (const { parent, pKa, energies, step } of assignedValues(workFolder, split, network)) {
      const { group } = parent.sites[maxIndex(step.shares)];
      const variances = rawVariances(energies, step.shares);
      residuals.push({ split, parent, fromCharge: step.fromCharge, group, error: step.pKa - pKa, variances });
    }
  }
  return residuals;
}
