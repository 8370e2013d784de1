import type { Activator } from "../../chem/graph/activators.js";

/**
 * A round pKa for a C-H with one such group and nothing else. The fit learns the difference from it. Almost
 * nothing above 20 has been measured in water, so without these an ester would come out like a ketone.
 */
const PLAIN_PKA: Record<Activator, number> = {
  "hydrogen cyanide": 9,
  nitro: 10,
  "1,2-dione": 12,
  "pyridinium ketone": 14,
  aldehyde: 17,
  ketone: 19,
  cyclopentadienyl: 20,
  ester: 25,
  "triple bond": 25,
  trihalide: 25,
  "relayed acceptor": 27,
  amide: 28,
  nitrile: 29,
  sulfonyl: 29,
  cation: 30,
  phosphoryl: 30,
  "C=N": 32,
  sulfinyl: 33,
  carboxyl: 33,
  dithioacetal: 35,
  "aryl or vinyl": 41,
};
/** Groups with a plain pKa above this only assist a stronger one, and each leaves this share of its value. */
const WEAK = { above: 32, share: 0.88 };

/**
 * A second group about halves the value, and a ring that holds both halves it again: 19, 9 and 5 for acetone,
 * acetylacetone and dimedone.
 */
export function typicalCarbonPKa(activators: readonly Activator[], heldFlat: readonly Activator[]): number {
  const plain = activators.map((activator) => PLAIN_PKA[activator]).sort((a, b) => a - b);
  const leading = plain.filter((pKa, rank) => rank === 0 || pKa <= WEAK.above);
  const mean = leading.reduce((sum, pKa) => sum + pKa, 0) / leading.length;
  const isRigid = heldFlat.length > 0 && heldFlat.every((group) => PLAIN_PKA[group] <= WEAK.above);
  return (mean / leading.length / (isRigid ? 2 : 1)) * WEAK.share ** (plain.length - leading.length);
}
