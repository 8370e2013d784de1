/**
 * What a network must reach on the public sets. No script writes this file: a rebuild that loses accuracy has to fail.
 * Change a bound only by hand, with the reason beside it.
 */
export const ACCURACY_BOUNDS = {
  // Each is the best that a shipped network has scored.
  novartis: { rmse: 0.69, mae: 0.47, unmatched: 0, surplus: 27 },
  literature: { rmse: 0.47, mae: 0.34, unmatched: 0, surplus: 7 },
  sampl6: { rmse: 0.5, mae: 0.38, unmatched: 0, surplus: 0 },
  sampl7: { rmse: 0.8, mae: 0.6, unmatched: 0, surplus: 0 },
  sampl8: { rmse: 0.6, mae: 0.43, unmatched: 0, surplus: 4 },
  eurosampl: { rmse: 0.39, mae: 0.23, unmatched: 0, surplus: 2 },
  expansionrx: { rmse: 0.43, mae: 0.31, unmatched: 0, surplus: 0 },
  chembl32: { rmse: 1.08, mae: 0.7, unmatched: 0, surplus: 0 },
  sampl7_logd: { rmse: 0.5, mae: 0.38, unmatched: 0, surplus: 0 },
  sampl6_logp: { rmse: 0.26, mae: 0.19, unmatched: 0, surplus: 0 },
  sampl7_logp: { rmse: 0.52, mae: 0.39, unmatched: 0, surplus: 0 },
  martel: { rmse: 1.15, mae: 0.98, unmatched: 0, surplus: 0 },
};

/** The sets whose bound is an expected failure, with what the network scores on them. */
export const FALLEN_SHORT = {
  novartis: { rmse: 0.71, mae: 0.48, unmatched: 0, surplus: 27 },
  literature: { rmse: 0.48, mae: 0.34, unmatched: 0, surplus: 8 },
  sampl6: { rmse: 0.59, mae: 0.4, unmatched: 0, surplus: 0 },
  sampl7: { rmse: 1, mae: 0.83, unmatched: 0, surplus: 0 },
  sampl8: { rmse: 0.6, mae: 0.46, unmatched: 0, surplus: 5 },
  sampl7_logd: { rmse: 0.57, mae: 0.46, unmatched: 0, surplus: 0 },
  sampl6_logp: { rmse: 0.29, mae: 0.23, unmatched: 0, surplus: 0 },
  sampl7_logp: { rmse: 0.54, mae: 0.42, unmatched: 0, surplus: 0 },
};
