/** What the AIBL command leaves in the work folder, so that fitting and validation need no xtb. */
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { standardise } from "#src/chem/parent/standardise.js";
import { type Analogue, asMember } from "./aibl-analogues.js";
import { type Point, fitLine } from "./aibl-line.js";
import type { Example } from "./examples.js";

export interface StoredSeries {
  readonly name: string;
  readonly measured: readonly (Point & { readonly smiles: string })[];
  readonly virtual: readonly { readonly smiles: string; readonly length: number }[];
}

export interface AcceptedSeries extends Omit<StoredSeries, "virtual"> {
  readonly virtual: readonly (Analogue & { readonly length: number })[];
}

/** With fewer measured members, a small leave-one-out error is too often luck. */
export const FEWEST_MEMBERS = 6;
/** How far outside the measured values of its series a label is trusted. */
const EXTRAPOLATION = 1.5;

const FILE = "aibl-series.json";

export const writeAcceptedSeries = (workFolder: string, series: readonly StoredSeries[]): Promise<void> =>
  writeFile(join(workFolder, FILE), JSON.stringify(series, undefined, 1));

export async function readAcceptedSeries(workFolder: string): Promise<AcceptedSeries[]> {
  const stored = JSON.parse(await readFile(join(workFolder, FILE), "utf8")) as StoredSeries[];
  return stored.map((series) => ({
    ...series,
    virtual: series.virtual.flatMap(({ smiles, length }) => {
      const analogue = asMember(standardise(smiles).parent, series.name);
      return analogue ? { ...analogue, length } : [];
    }),
  }));
}

/** Labels the analogues by a line through just those measured members that are among `training`. */
export function virtualExamples(
  { measured, virtual }: AcceptedSeries,
  training: readonly Example[],
): Example[] {
  const allowed = new Set(training.map(({ parent }) => parent.smiles));
  const points = measured.filter(({ smiles }) => allowed.has(smiles));
  if (points.length < FEWEST_MEMBERS) return [];
  const line = fitLine(points);
  const values = points.map(({ pKa }) => pKa);
  return virtual
    .map(({ parent, site, length }) => ({ parent, site, ionised: [], pKa: line(length) }))
    .filter(
      ({ pKa }) => pKa > Math.min(...values) - EXTRAPOLATION && pKa < Math.max(...values) + EXTRAPOLATION,
    );
}
