import type { Parent } from "../../chem/parent/parent.js";
import { activeSites, type ActiveSites } from "../../equilibrium/active-sites.js";
import type { TautomerGroup } from "../../equilibrium/ionisation.js";
import { MAX_EXACT_SITES } from "../../equilibrium/solve.js";
import { twinSites } from "../../equilibrium/symmetry.js";
import type { SiteEnergies } from "../../ml/network/network.js";
import { rounded } from "../../rounded.js";
import type { Energetics, PredictionRecord, Warning } from "./record.js";
import { SiteSystem } from "./site-system.js";
import { summarise } from "./summary.js";

type ParentFacts = Pick<Parent, "inchiKey" | "smiles" | "smilesAtoms" | "sites" | "bareCharge"> & {
  readonly tautomerGroups: readonly TautomerGroup[];
};

/**
 * A record with nothing drawn yet. `distances` gives the bonds between the parent's sites; it is called only
 * for a molecule with equivalent sites.
 */
export function buildRecord(
  parent: ParentFacts,
  energies: SiteEnergies,
  distances: () => number[][],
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
  const twins = twinSites(sites.map((site) => site.symmetryClass)).map((twin) => active.sites[twin]);
  const bonds = twins.length > 0 ? distances() : [];

  const energetics: Energetics = {
    sites,
    bareCharge: parent.bareCharge + [...frozen].filter((mark) => mark === "1").length,
    pKa: active.model.pKa.map((pKa) => rounded(pKa, 3)),
    coupling: active.model.coupling,
    deviations: energies.deviations.map(pick),
    expectedError: pick(energies.expectedError),
    twinDistances: twins.map((first) => twins.map((second) => bonds[first][second])),
    tautomerGroups: overActiveSites(parent.tautomerGroups, active),
  };
  const { inchiKey, smiles } = parent;
  const summary = summarise(new SiteSystem(energetics));
  return { inchiKey, smiles, frozen, energetics, summary, drawn: {}, warnings: warningsOf(active) };
}

/** A frozen partner that keeps its proton leaves one less for the others to hold. */
function overActiveSites(groups: readonly TautomerGroup[], active: ActiveSites): TautomerGroup[] {
  return groups.flatMap(({ sites: members, neutralProtons }) => {
    const sites = members.map((site) => active.sites.indexOf(site)).filter((site) => site >= 0);
    const frozenFull = members.filter((site) => !active.sites.includes(site) && active.prevailing[site]);
    return sites.length > 0 ? [{ sites, neutralProtons: neutralProtons - frozenFull.length }] : [];
  });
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
