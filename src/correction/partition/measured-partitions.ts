/**
 * From a library's logD and logP values to the shift of one molecule's whole curve. The model's errors are taken to
 * be correlated as much as their molecules are alike, and the shift is the best linear estimate under that
 * (a Gaussian process on the nearest few). So ten near copies count for little more than one.
 */
import { mean, sum } from "d3-array";
import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { type ParentIdentity, skeletonKey } from "../../measurements/measurement.js";
import { likenessOf, type Outline } from "../../ml/similarity/likeness.js";
import { unpackIntegers } from "../../ml/similarity/packed-integers.js";
import { rounded } from "../../rounded.js";
import { Fit } from "../measured-sites.js";
import { PARTITION_SETTINGS, type PartitionSettings } from "../settings.js";
import { MEASUREMENT_ERROR } from "../uncertainty.js";
import type { MeasuredPartition } from "./values.js";

export interface PartitionNeighbour extends Omit<MeasuredPartition, "outline"> {
  readonly likeness: number;
  /** The share of its miss that goes into the shift. */
  readonly weight: number;
}

export interface PartitionCorrection {
  readonly fit: Fit;
  /** Added to logP, and to logD at every pH. */
  readonly shift: number;
  /** Multiplies the network's uncertainty. */
  readonly uncertaintyFactor: number;
  readonly neighbours: readonly PartitionNeighbour[];
}

export interface PartitionQuery {
  readonly molecule: ParentIdentity;
  readonly outline: Outline;
  /** Of the network's logD. */
  readonly uncertainty: number;
  /** How far corrected pKa values have already moved its logD at a pH, or its logP. */
  movedBy(pH: number | null): number;
}

interface Entry extends Omit<MeasuredPartition, "outline"> {
  readonly outline: Outline;
}

export const NO_PARTITION_CORRECTION: PartitionCorrection = {
  fit: Fit.NONE,
  shift: 0,
  uncertaintyFactor: 1,
  neighbours: [],
};

/** A larger miss is more often a wrong entry than a lesson. */
const LARGEST_LESSON = 3;

/** An analogue's pKa is corrected much as this molecule's is, so that part of its miss is already made good. */
const missOf = ({ readings }: Entry, query: PartitionQuery): number =>
  mean(readings, ({ pH, measured, raw }) => measured - raw - query.movedBy(pH))!;

export class MeasuredPartitions {
  private readonly entries: Entry[] = [];
  private readonly bySmiles = new Map<string, Entry>();

  constructor(private readonly settings: PartitionSettings = PARTITION_SETTINGS) {}

  get isEmpty(): boolean {
    return this.entries.length === 0;
  }

  add(measured: MeasuredPartition): void {
    const entry = { ...measured, outline: unpackIntegers(measured.outline) };
    this.entries.push(entry);
    this.bySmiles.set(entry.smiles, entry);
  }

  /** With `leaveOut`, as if the library held neither the molecule nor its stereoisomers. */
  estimate(query: PartitionQuery, leaveOut = false): PartitionCorrection {
    const own = leaveOut ? undefined : this.bySmiles.get(query.molecule.smiles);
    if (own) return fromOwn(own, query);
    const nearest = this.nearest(query, leaveOut);
    if (nearest.length === 0) return NO_PARTITION_CORRECTION;

    const { shared } = this.settings;
    const toQuery = nearest.map(({ likeness }) => shared * likeness);
    const correlations = nearest.map(({ entry }) =>
      nearest.map(({ entry: other }) =>
        other === entry ? 1 : shared * likenessOf(entry.outline, other.outline),
      ),
    );
    const solved = new CholeskyDecomposition(correlations).solve(Matrix.columnVector(toQuery)).to1DArray();
    const neighbours = nearest.map(({ entry, likeness }, position) => {
      return { ...entry, likeness, weight: (solved[position] * query.uncertainty) / entry.uncertainty };
    });
    const lesson = (entry: Entry) =>
      Math.max(-LARGEST_LESSON, Math.min(LARGEST_LESSON, missOf(entry, query)));
    const explained = sum(solved, (weight, position) => weight * toQuery[position]);
    return {
      fit: Fit.SIMILAR,
      shift: rounded(
        sum(neighbours, (each) => each.weight * lesson(each)),
        4,
      ),
      uncertaintyFactor: rounded(Math.sqrt(1 - explained), 4),
      neighbours,
    };
  }

  /** Most alike first. */
  private nearest({ molecule, outline }: PartitionQuery, leaveOut: boolean) {
    const { minLikeness, neighbours } = this.settings;
    const skeleton = skeletonKey(molecule.inchiKey);
    const best: { entry: Entry; likeness: number }[] = [];
    for (const entry of this.entries) {
      const likeness = likenessOf(entry.outline, outline);
      if (likeness <= (best[neighbours - 1]?.likeness ?? minLikeness)) continue;
      if (leaveOut && skeletonKey(entry.inchiKey) === skeleton) continue;
      best.splice(best.findLastIndex((other) => other.likeness >= likeness) + 1, 0, { entry, likeness });
      if (best.length > neighbours) best.pop();
    }
    return best;
  }
}

/** One shift cannot meet values at several pH, and what it leaves over counts as uncertainty. */
function fromOwn(own: Entry, query: PartitionQuery): PartitionCorrection {
  const shift = missOf(own, query);
  const leftOver = mean(
    own.readings,
    ({ pH, measured, raw }) => (measured - raw - query.movedBy(pH) - shift) ** 2,
  )!;
  return {
    fit: Fit.MEASURED,
    shift: rounded(shift, 4),
    uncertaintyFactor: rounded(Math.sqrt(MEASUREMENT_ERROR ** 2 + leftOver) / query.uncertainty, 4),
    neighbours: [{ ...own, likeness: 1, weight: 1 }],
  };
}
