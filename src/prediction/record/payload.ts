import type { PredictionRecord } from "./record.js";

/** Part of the cache key. Raise it whenever the payload's shape, or the arithmetic behind it, changes. */
export const PAYLOAD_FORMAT = 3;

/** A record as the cache holds it: JSON without field names or the mirrored half of the couplings. */
export function toPayload(record: Required<PredictionRecord>): string {
  return JSON.stringify(packed(record));
}

export function fromPayload(payload: string): Required<PredictionRecord> {
  const [inchiKey, smiles, frozen, drawn, warnings, energetics, summary] = JSON.parse(payload) as Packed;
  const [sites, bareCharge, pKa, triangle, deviations, expectedError, twinDistances, tautomerGroups] =
    energetics;
  const [logSums, steps, mainForms] = summary;
  return {
    inchiKey,
    smiles,
    frozen,
    drawn,
    warnings,
    energetics: {
      sites: sites.map(([atom, smilesAtom, group, kind, symmetryClass]) => ({
        atom,
        smilesAtom,
        group,
        kind,
        symmetryClass,
      })),
      bareCharge,
      pKa,
      coupling: triangle.map((row, site) => triangle.map((later, other) => row[other] ?? later[site] ?? 0)),
      deviations,
      expectedError,
      twinDistances,
      tautomerGroups: tautomerGroups.map(([sites, neutralProtons]) => ({ sites, neutralProtons })),
    },
    summary: {
      logSums,
      steps: steps.map(([protons, uncertainty, site, kind, isComplex]) => ({
        protons,
        uncertainty,
        site,
        kind,
        isComplex,
      })),
      mainForms,
    },
  };
}

type Packed = ReturnType<typeof packed>;

function packed({
  inchiKey,
  smiles,
  frozen,
  drawn,
  warnings,
  energetics,
  summary,
}: Required<PredictionRecord>) {
  return [
    inchiKey,
    smiles,
    frozen,
    drawn,
    warnings,
    [
      energetics.sites.map(
        (site) => [site.atom, site.smilesAtom, site.group, site.kind, site.symmetryClass] as const,
      ),
      energetics.bareCharge,
      energetics.pKa,
      energetics.coupling.map((row, site) => row.slice(0, site)),
      energetics.deviations,
      energetics.expectedError,
      energetics.twinDistances,
      energetics.tautomerGroups.map((group) => [group.sites, group.neutralProtons] as const),
    ],
    [
      summary.logSums,
      summary.steps.map(
        (step) => [step.protons, step.uncertainty, step.site, step.kind, step.isComplex] as const,
      ),
      summary.mainForms,
    ],
  ] as const;
}
