/**
 * Every kind of site, with a round pKa for a plain member. The network learns the difference from it.
 * The order is the network's numbering, so a change here needs new weights.
 */
export const TYPICAL_PKA = {
  "carboxylic acid": 4,
  thioacid: 3,
  "phosphorus acid": 2,
  "sulfur oxyacid": -1,
  "boronic acid": 9,
  "hydroxamic acid": 9,
  oxime: 11,
  hydroxylamine: 14,
  "other oxyacid": 8,
  "hydrogen halide": -3,
  phenol: 9.5,
  enol: 5,
  alcohol: 15,
  thiol: 10,
  thiophenol: 6,
  amide: 15,
  imide: 9.5,
  sulfonamide: 10,
  "acyl sulfonamide": 5,
  "ring N-H": 13,
  "conjugated N-H": 18,
  "nitroalkane C-H": 9,
  "activated C-H": 12,
  "ketone C-H": 18,
  "primary amine": 9.5,
  "secondary amine": 9.5,
  "tertiary amine": 8.5,
  aniline: 3,
  "hydrazine or hydroxylamine": 3,
  amidine: 12,
  guanidine: 15,
  imine: 3,
  "azo N": -1,
  "aromatic N": 2,
  "tautomeric ring N": 8,
  "N-oxide": 1,
  thione: -2,
  "conjugated carbonyl": -3,
  phosphine: 5,
  "cumulene N-H": 3,
} as const;

export type SiteGroup = keyof typeof TYPICAL_PKA;
export const SITE_GROUPS = Object.keys(TYPICAL_PKA) as readonly SiteGroup[];
