import { groups } from "d3-array";
import { type MoleculeRow, RowStatus, type ValueRow } from "./rows.js";
import {
  bootstrap,
  type Comparison,
  type Coverage,
  coverage,
  type ErrorShares,
  errorShares,
  type Intervals,
  score,
  type Scores,
} from "./statistics.js";

export type MatchedRow = ValueRow & Comparison;

export interface GroupScores extends Scores {
  group: string;
}

export interface Summary extends Scores {
  intervals: Intervals;
  shares: ErrorShares;
  coverage?: Coverage;
  byKind: GroupScores[];
  bySiteType: GroupScores[];
  byComplexity: GroupScores[];
  byTraining: GroupScores[];
}

export function matchedRows({ values }: MoleculeRow): MatchedRow[] {
  return values.filter((row): row is MatchedRow => row.status === RowStatus.MATCHED);
}

/** Largest group first. A row that the method or the data does not classify is in no group. */
function breakdown(
  molecules: MoleculeRow[],
  groupOf: (row: MatchedRow, molecule: MoleculeRow) => string | undefined,
): GroupScores[] {
  const rows = molecules.flatMap((molecule) =>
    matchedRows(molecule).map((row) => ({ ...row, group: groupOf(row, molecule) })),
  );
  return groups(rows, ({ group }) => group)
    .flatMap(([group, members]) => (group === undefined ? [] : { group, ...score(members) }))
    .sort((a, b) => b.count - a.count || a.group.localeCompare(b.group));
}

/** At least one value must be matched. */
export async function summariseScores(molecules: MoleculeRow[], seed: number): Promise<Summary> {
  // In a fixed order, so that shuffling a file does not move the intervals.
  const byMolecule = molecules
    .toSorted((a, b) => (a.inchiKey + a.smiles < b.inchiKey + b.smiles ? -1 : 1))
    .map(matchedRows)
    .filter((rows) => rows.length > 0);
  const matched = byMolecule.flat();
  return {
    ...score(matched),
    intervals: await bootstrap(byMolecule, seed),
    shares: errorShares(matched),
    coverage: coverage(matched),
    byKind: breakdown(molecules, ({ kind }) => kind),
    bySiteType: breakdown(molecules, ({ siteType }) => siteType),
    byComplexity: breakdown(molecules, ({ isComplex }) =>
      isComplex === undefined ? undefined : isComplex ? "complex" : "simple",
    ),
    byTraining: breakdown(molecules, (_, { wasTrainedOn }) =>
      wasTrainedOn ? "in training" : "not in training",
    ),
  };
}
