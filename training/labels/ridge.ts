import { CholeskyDecomposition, Matrix } from "ml-matrix";

/** Least squares with a penalty on every coefficient. A row names only the features that it has. */
export function ridgeRegression<Name>(
  rows: readonly ReadonlyMap<Name, number>[],
  targets: readonly number[],
  ridge: number,
): Map<Name, number> {
  const names = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const columns = new Map(names.map((name, column) => [name, column]));
  // A row has a few dozen of several hundred features, so the normal equations are summed row by row.
  const gram = Matrix.eye(names.length).mul(ridge);
  const moments = Matrix.zeros(names.length, 1);
  targets.forEach((target, index) => {
    const row = [...rows[index]].map(([name, value]) => [columns.get(name)!, value]);
    for (const [i, x] of row) {
      moments.set(i, 0, moments.get(i, 0) + x * target);
      for (const [j, y] of row) gram.set(i, j, gram.get(i, j) + x * y);
    }
  });
  const solution = new CholeskyDecomposition(gram).solve(moments);
  return new Map(names.map((name, column) => [name, solution.get(column, 0)]));
}
