import { microstateSmiles } from "../../depict/microstate-smiles.js";
import type { Parent } from "../../chem/parent/parent.js";
import { permanentCharges, tautomerGroupsOf } from "../../chem/sites/tautomer-groups.js";
import type { Stages } from "../../chem/stages.js";
import { domainWarnings } from "../../ml/network/domain.js";
import { Network, type MoleculeEnergies } from "../../ml/network/network.js";
import { modelInfo } from "../../ml/network/model-info.js";
import { widenedByGroup } from "../../ml/network/uncertainty.js";
import { buildRecord } from "../record/build-record.js";
import { unlessFailed } from "../../errors.js";
import { toPayload } from "../record/payload.js";
import { protonatedSites } from "../record/record.js";
import { attempt, inStep, type Task } from "../../workers/task.js";
import { parentFrom, type ParentSource } from "./parents.js";

/** A peptide can have dozens of main forms. The rest are drawn when asked for. */
const MAX_DRAWN = 8;

let network: Promise<Network> | undefined;

export const predict: Task<ParentSource, string> = (inputs) =>
  unlessFailed(
    inputs.map((source) => attempt(() => parentFrom(source, "parent"))),
    payloadsOf,
  );

export async function payloadsOf(parents: readonly Parent[]): Promise<(string | Error)[]> {
  const energies = await (await (network ??= Network.load())).predict(parents);
  return inStep(parents.map((parent, position) => recording(parent, energies[position])));
}

function* recording(parent: Parent, energies: MoleculeEnergies): Stages<string> {
  const facts = {
    ...parent,
    tautomerGroups: tautomerGroupsOf(parent),
    permanentCharges: permanentCharges(parent),
  };
  const warnings = domainWarnings(parent);
  yield;
  const record = buildRecord(facts, widenedByGroup(energies, parent.sites, modelInfo.calibration), (atom) =>
    parent.graph.distancesFrom(atom),
  );
  yield;
  const drawn = record.summary.mainForms.slice(0, MAX_DRAWN).map(([digits]) => {
    const state = protonatedSites(record.frozen, Array.from(digits, Number));
    return [digits, microstateSmiles(parent, state)] as const;
  });
  yield;
  return toPayload({
    ...record,
    drawn: Object.fromEntries(drawn),
    warnings: [...warnings, ...record.warnings],
  });
}
