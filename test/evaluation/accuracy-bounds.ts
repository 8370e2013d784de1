/**
 * What a network must reach on the public sets. No script writes this file: a rebuild that loses accuracy has to fail.
 * Change a bound only by hand, with the reason beside it.
 */
export const ACCURACY_BOUNDS = {
  // The scores of version 0.2.0.
  novartis: { rmse: 0.75, mae: 0.52, unmatched: 0, surplus: 35 },
  literature: { rmse: 0.47, mae: 0.34, unmatched: 0, surplus: 7 },
  sampl6: { rmse: 0.6, mae: 0.48, unmatched: 0, surplus: 1 },
  sampl7: { rmse: 0.9, mae: 0.76, unmatched: 0, surplus: 0 },
  sampl8: { rmse: 0.72, mae: 0.51, unmatched: 0, surplus: 4 },
  eurosampl: { rmse: 0.73, mae: 0.4, unmatched: 0, surplus: 5 },
};
