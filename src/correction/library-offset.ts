/** The fixed correction from a whole library, for a site that is like none of its own. */
import { mix } from "../chem/graph/symmetry.js";
import { bondsIn, type FragmentPool } from "../ml/similarity/fragments.js";
import type { Line } from "./local-fit.js";

/** Sites that are the same up to this many bonds away are one family. */
const FAMILY_BONDS = 2;

export interface Residual {
  readonly family: number;
  /** Measured less raw. */
  readonly residual: number;
}

export function familyOf(pool: FragmentPool): number {
  return pool.reduce((hash, fragment) => (bondsIn(fragment) <= FAMILY_BONDS ? mix(hash, fragment) : hash), 0);
}

class Sums {
  count = 0;
  sum = 0;
  squares = 0;

  add({ count, sum, squares }: Omit<Sums, "add">, weight: number): this {
    this.count += weight * count;
    this.sum += weight * sum;
    this.squares += weight * squares;
    return this;
  }
}

/**
 * A family counts for less than one site however many members it has. Otherwise the error that one large
 * series shares would pass for an error of the model on everything.
 */
export class LibraryOffset {
  private readonly families = new Map<number, Sums>();
  private readonly total = new Sums();

  constructor(private readonly ridge: number) {}

  add(site: Residual): void {
    include(site, 1, this.families, this.total);
  }

  /** Undefined when no site is left. */
  line(leftOut: readonly Residual[] = []): Line | undefined {
    const total = new Sums().add(this.total, 1);
    const families = new Map(
      leftOut.map(({ family }) => [family, new Sums().add(this.families.get(family)!, 1)]),
    );
    for (const site of leftOut) include(site, -1, families, total);
    const { count, sum, squares } = total;
    if (count < 0.25) return undefined;
    const b = sum / (count + this.ridge);
    return { a: 1, b, rmsd: Math.sqrt(Math.max(0, (squares - 2 * b * sum) / count + b ** 2)) };
  }
}

function include(
  { family, residual }: Residual,
  sign: 1 | -1,
  families: Map<number, Sums>,
  total: Sums,
): void {
  const sums = families.get(family) ?? new Sums();
  total.add(sums, -1 / (sums.count + 1));
  families.set(family, sums.add({ count: 1, sum: residual, squares: residual ** 2 }, sign));
  total.add(sums, 1 / (sums.count + 1));
}
