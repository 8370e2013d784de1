import type { Parent } from "../../chem/parent/parent.js";
import { activeSites, type ActiveSites } from "../../equilibrium/active-sites.js";
import { logWeight, restricted } from "../../equilibrium/energy-model.js";
import { groupCharge, type TautomerGroup } from "../../equilibrium/ionisation.js";
import { MAX_EXACT_SITES } from "../../equilibrium/solve.js";
import type { Transfer } from "../../equilibrium/transfer.js";
import { modelInfo } from "../../ml/network/model-info.js";
import type { MoleculeEnergies } from "../../ml/network/network.js";
import { rounded } from "../../rounded.js";
import type { Energetics, PredictionRecord, Warning } from "./record.js";
import { SiteSystem } from "./site-system.js";
import { summarise } from "./summary.js";

type ParentFacts = Pick<Parent, "inchiKey" | "smiles" | "smilesAtoms" | "sites" | "bareCharge"> & {
  readonly tautomerGroups: readonly TautomerGroup[];
  readonly permanentCharges: readonly { readonly atom: number; readonly charge: number }[];
};

/** A record with nothing drawn yet. `distancesFrom` gives the bonds from one of the parent's atoms to each. */
export function buildRecord(
  parent: ParentFacts,
  energies: MoleculeEnergies,
  distancesFrom: (atom: number) => ArrayLike<number>,
): Required<PredictionRecord> {
  const active = activeSites(
    energies,
    parent.sites.map((site) => site.symmetryClass),
  );
  const pick = <T>(values: readonly T[]) => active.sites.map((site) => values[site]);
  const frozen = active.prevailing.map((held, site) => (active.sites.includes(site) ? "." : held)).join("");
  const sites = pick(parent.sites).map(({ atom, group, kind, symmetryClass }) => {
    return { atom, smilesAtom: parent.smilesAtoms[atom], group, kind, symmetryClass };
  });
  const toSites = (atom: number) => {
    const distances = distancesFrom(atom);
    return sites.map((site) => distances[site.atom]);
  };

  const energetics: Energetics = {
    sites,
    bareCharge: parent.bareCharge + [...frozen].filter((mark) => mark === "1").length,
    pKa: active.model.pKa.map((pKa) => rounded(pKa, 3)),
    coupling: active.model.coupling,
    deviations: energies.deviations.map(pick),
    expectedError: pick(energies.expectedError),
    calibration: modelInfo.calibration,
    transfer: overActiveTransfer(energies.transfer, active),
    expectedLogPError: energies.expectedLogPError,
    partitionCalibration: modelInfo.partition,
    distances: sites.map(({ atom }) => toSites(atom)),
    fixedCharges: [
      ...parent.permanentCharges.map(({ atom, charge }) => ({ charge, distances: toSites(atom) })),
      ...frozenIons(parent.tautomerGroups, active).map(({ members, charge }) => {
        const fromEach = members.map((member) => toSites(parent.sites[member].atom));
        return { charge, distances: sites.map((_, site) => Math.min(...fromEach.map((row) => row[site]))) };
      }),
    ],
    tautomerGroups: overActiveSites(parent.tautomerGroups, active),
  };
  const { inchiKey, smiles } = parent;
  const summary = summarise(new SiteSystem(energetics));
  return { inchiKey, smiles, frozen, energetics, summary, drawn: {}, warnings: warningsOf(active) };
}

function overActiveTransfer({ offset, sites }: Transfer, active: ActiveSites): Transfer {
  const frozen = active.prevailing.map((held, site) => (active.sites.includes(site) ? 0 : held));
  const { pKa, coupling } = restricted(sites, active.sites, frozen);
  return {
    offset: rounded(offset + logWeight(sites, frozen), 3),
    sites: { pKa: pKa.map((value) => rounded(value, 3)), coupling },
  };
}

/** A frozen partner that keeps its proton leaves one less for the others to hold. */
function overActiveSites(groups: readonly TautomerGroup[], active: ActiveSites): TautomerGroup[] {
  return groups.flatMap(({ sites: members, neutralProtons }) => {
    const sites = members.map((site) => active.sites.indexOf(site)).filter((site) => site >= 0);
    const frozenFull = members.filter((site) => !active.sites.includes(site) && active.prevailing[site]);
    return sites.length > 0 ? [{ sites, neutralProtons: neutralProtons - frozenFull.length }] : [];
  });
}

/** The groups that are ionised at every pH. */
function frozenIons(groups: readonly TautomerGroup[], active: ActiveSites) {
  return groups
    .filter(({ sites }) => sites.every((site) => !active.sites.includes(site)))
    .map((group) => ({ members: group.sites, charge: groupCharge(group, active.prevailing) }))
    .filter(({ charge }) => charge !== 0);
}

function warningsOf({ sites, narrowed }: ActiveSites): Warning[] {
  if (sites.length > MAX_EXACT_SITES) {
    const message =
      `${sites.length} sites can change, and the exact sum stops at ${MAX_EXACT_SITES}. ` +
      "The sum was sampled, which moves a macro-pKa by about 0.01 and a site fraction by about 0.02.";
    return [{ code: "APPROXIMATED", message }];
  }
  const message =
    "Some sites that only change below pH 0 or above pH 14 were held fixed, " +
    "so values outside that range may be missing or shifted.";
  return narrowed ? [{ code: "NARROWED_RANGE", message }] : [];
}
