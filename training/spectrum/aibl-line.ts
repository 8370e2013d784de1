import { Matrix, solve } from "ml-matrix";
import { score } from "#src/evaluation/statistics.js";

export interface Point {
  readonly length: number;
  readonly pKa: number;
}

/** The least-squares line, as a function from a bond length to a pKa. */
export function fitLine(points: readonly Point[]): (length: number) => number {
  const design = new Matrix(points.map(({ length }) => [1, length]));
  const [intercept, slope] = solve(
    design,
    Matrix.columnVector(points.map(({ pKa }) => pKa)),
    true,
  ).to1DArray();
  return (length) => intercept + slope * length;
}

export interface Member {
  readonly lengths: ReadonlyMap<string, number>;
  readonly pKa: number;
}

const pointsOf = (members: readonly Member[], bond: string): Point[] =>
  members.map(({ lengths, pKa }) => ({ length: lengths.get(bond)!, pKa }));

function errorOf(members: readonly Member[], bond: string): number {
  const points = pointsOf(members, bond);
  const line = fitLine(points);
  return score(points.map(({ length, pKa }) => ({ measured: pKa, predicted: line(length) }))).rmse;
}

export function bestBond(members: readonly Member[]): string {
  const errors = [...members[0].lengths.keys()].map((bond) => ({ bond, error: errorOf(members, bond) }));
  return errors.sort((a, b) => a.error - b.error)[0].bond;
}

/** The bond is chosen afresh without each member, or a lucky one among several would pass. */
export function leaveOneOutRmse(members: readonly Member[]): number {
  const comparisons = members.map((member) => {
    const rest = members.filter((other) => other !== member);
    const bond = bestBond(rest);
    return { measured: member.pKa, predicted: fitLine(pointsOf(rest, bond))(member.lengths.get(bond)!) };
  });
  return score(comparisons).rmse;
}
