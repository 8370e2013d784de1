import { group } from "d3-array";
import { conditionsOf } from "../../src/prediction/conditions.js";
import { buildRecord } from "../../src/prediction/record/build-record.js";
import { fromPayload, toPayload } from "../../src/prediction/record/payload.js";
import { Prediction } from "../../src/prediction/views/prediction.js";
import { modelOf } from "../equilibrium/models.js";

/** A prediction from given energies, so that a test can know the right answer. Site i is on atom i by default. Sites with one `sharing` are a tautomer group. */
export function predictionOf(sites, couplingOf = () => 0, distanceOf = () => 3) {
  const parent = {
    inchiKey: "KEY",
    smiles: "SMILES",
    smilesAtoms: sites.map((_, atom) => atom),
    sites: sites.map((site, index) => ({ atom: index, group: site.kind, symmetryClass: index, ...site })),
    tautomerGroups: [...group(sites.keys(), (site) => sites[site].sharing ?? site).values()].map(
      (members) => ({
        sites: members,
        neutralProtons: members.filter((site) => sites[site].kind === "acid").length,
      }),
    ),
    permanentCharges: [],
    bareCharge: 0 - sites.filter((site) => site.kind === "acid").length,
  };
  const energies = {
    ...modelOf(
      sites.map((site) => site.pKa),
      couplingOf,
    ),
    deviations: [sites.map(() => 0.1), sites.map(() => -0.1)],
    transfer: {
      offset: 0,
      sites: modelOf(
        sites.map(() => 0),
        () => 0,
      ),
    },
    expectedLogPError: 0.3,
    expectedError: sites.map(() => 0.4),
  };
  const distances = (i) => sites.map((_, j) => (i === j ? 0 : distanceOf(i, j)));
  return new Prediction(fromPayload(toPayload(buildRecord(parent, energies, distances))));
}

export const acid = (pKa, more = {}) => ({ kind: "acid", pKa, ...more });
export const base = (pKa, more = {}) => ({ kind: "base", pKa, ...more });

export const glycine = () => predictionOf([base(9.7), acid(4.4)], () => 2.05);
export const piperazine = () =>
  predictionOf([base(9.6, { symmetryClass: 0 }), base(9.6, { symmetryClass: 0 })], () => 3.5);
const RING_NITROGEN = { symmetryClass: 0, sharing: "ring" };
export const imidazole = () =>
  predictionOf([acid(14.2, RING_NITROGEN), base(14.2, RING_NITROGEN)], () => 7.5);
export const hydroxypyridine = () => predictionOf([acid(8.3), base(8.4)], () => 3);

/** In the standard medium. */
export const atPH = (pH) => conditionsOf({ pH });
