import { modelInfo } from "../../ml/network/model-info.js";
import type { PredictionRecord } from "./record.js";

/** Part of the cache key. Raise it whenever the payload's shape, or the arithmetic behind it, changes. */
export const PAYLOAD_FORMAT = 6;

/** A record as the cache holds it: JSON without field names or the mirrored half of a table. */
export function toPayload(record: Required<PredictionRecord>): string {
  return JSON.stringify(packed(record));
}

export function fromPayload(payload: string): Required<PredictionRecord> {
  const [inchiKey, smiles, frozen, drawn, warnings, energetics, summary] = JSON.parse(payload) as Packed;
  const [
    sites,
    bareCharge,
    pKa,
    triangle,
    deviations,
    expectedError,
    distances,
    tautomerGroups,
    fixedCharges,
    [offset, transferPKa, transferTriangle, expectedLogPError],
  ] = energetics;
  const [logSums, steps, mainForms, octanolSums] = summary;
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
      coupling: mirrored(triangle),
      deviations,
      expectedError,
      calibration: modelInfo.calibration,
      distances: mirrored(distances),
      fixedCharges,
      transfer: { offset, sites: { pKa: transferPKa, coupling: mirrored(transferTriangle) } },
      expectedLogPError,
      partitionCalibration: modelInfo.partition,
      tautomerGroups: tautomerGroups.map(([sites, neutralProtons]) => ({ sites, neutralProtons })),
    },
    summary: {
      logSums,
      octanolSums,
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

type Table = readonly (readonly number[])[];
const lowerHalf = (table: Table): Table => table.map((row, site) => row.slice(0, site));
const mirrored = (half: Table): Table =>
  half.map((row, site) => half.map((later, other) => row[other] ?? later[site] ?? 0));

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
      lowerHalf(energetics.coupling),
      energetics.deviations,
      energetics.expectedError,
      lowerHalf(energetics.distances),
      energetics.tautomerGroups.map((group) => [group.sites, group.neutralProtons] as const),
      energetics.fixedCharges,
      [
        energetics.transfer.offset,
        energetics.transfer.sites.pKa,
        lowerHalf(energetics.transfer.sites.coupling),
        energetics.expectedLogPError,
      ],
    ],
    [
      summary.logSums,
      summary.steps.map(
        (step) => [step.protons, step.uncertainty, step.site, step.kind, step.isComplex] as const,
      ),
      summary.mainForms,
      summary.octanolSums,
    ],
  ] as const;
}
