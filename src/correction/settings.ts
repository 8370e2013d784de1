/** The constants of the method. `bench/correction-series.js --tune` shows what other values would do. */
export const SETTINGS = {
  /** A fragment counts this much of one that is a bond shorter. */
  decayPerBond: 0.8,
  /** A fragment that ends in a heteroatom counts this many times. */
  heteroatomFactor: 2,
  /** A less similar site is no neighbour. */
  minSimilarity: 0.2,
  /** A neighbour's merit rises with this power of its site's similarity and of its molecule's likeness. */
  power: 4,
  /** The merit of an identical site in a molecule that is otherwise nothing like the one in hand. */
  siteShare: 0.05,
  /** Merit falls off as a Gaussian of this width as the neighbour's raw value leaves the site's. */
  rawWidth: 3,
  /** A neighbour's weight is its merit, times its share of the best merit to this power. */
  dominance: 1,
  /** The weight that says "no change" in every fit, where the model's uncertainty is 1. */
  offsetRidge: 0.05,
  /** Holds `a` near 1, in weight times squared pKa units. */
  slopeRidge: 3,
  /** A fit whose neighbours disagree by more than this is not good. */
  maxScatter: 2,
  /** The number of families of sites that say "no change" in the whole library's correction. */
  libraryRidge: 10,
};

export type FitSettings = Readonly<typeof SETTINGS>;

/** Of the terms in a fitted value's variance. `bench/correction-series.js` prints them for the network in use. */
export const VARIANCE_WEIGHTS = { floor: 0, network: 0, scatter: 1.1, shift: 0.0072 };

/** For logD and logP. `bench/correction-logd.js --tune` shows what other values would do. */
export const PARTITION_SETTINGS = {
  /** The correlation between the model's errors on two molecules is this times their likeness. */
  shared: 0.85,
  /** A molecule that is no more alike than this is no neighbour. */
  minLikeness: 0.4,
  neighbours: 10,
};

export type PartitionSettings = Readonly<typeof PARTITION_SETTINGS>;
