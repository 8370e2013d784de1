// Seeded structures, so that a run needs no data set.
import { randomInt, randomLcg } from "d3-random";

/** @param {number} seed */
export function chooser(seed) {
  const below = randomInt.source(randomLcg(seed));
  return {
    below: (/** @type {number} */ limit) => below(limit)(),
    /** @template T @param {readonly T[]} items */
    pick: (items) => items[below(items.length)()],
  };
}

// Each part is joined to the next by its last unbracketed atom, so a structure is its parts in a row.
const words = (/** @type {string} */ text) => text.trim().split(/\s+/);
const HEADS = words(`C CO F Cl FC(F)(F) N#C CN(C)C OC(=O) NC(=O) NS(=O)(=O) CC(C) OC NCC CS(=O)(=O) CC(=O)N
  C1COCCN1 CN1CCN(CC1) C1CC1 C[C@H](O) O`);
const RINGS =
  words(`c1ccc(cc1) c1cccc(c1) c1ccc(nc1) c1cnc(nc1) c1ccc(c(F)c1) c1csc(n1) c1cc([nH]n1) c1noc(n1)
  c1ccc2[nH]c(cc2c1) c1ccc2nc(ccc2c1) c1ccc2[nH]c(nc2c1) c1cc(C)c(cc1) c1ccc(o1) c1cc(OC)c(cc1) C1CCC(CC1)`);
const LINKS = words(
  `C CC O N C(=O)N NC(=O) S(=O)(=O)N NC(=O)N OCC CNC C(=O)NC N1CCN(CC1) C1CCN(CC1)C(=O) [C@@H](C)NC(=O)`,
);
const TAILS = words(`C F Cl OC O N C(=O)O C(N)=O C#N CN(C)C C(F)(F)F N1CCOCC1 C1CCNCC1 c1ccccc1 c1ccncc1
  c1nn[nH]n1 n1ccnc1 CC(=O)O CCN S(C)(=O)=O`);

/** Distinct structures with two or three ring systems, and about 28 heavy atoms. @param {number} count */
export function drugLike(count, seed = 1) {
  const { below, pick } = chooser(seed);
  /** @type {Set<string>} */
  const made = new Set();
  while (made.size < count) {
    const rings = Array.from({ length: below(3) === 0 ? 3 : 2 }, () => pick(RINGS));
    made.add(pick(HEADS) + rings.reduce((chain, ring) => chain + pick(LINKS) + ring) + pick(TAILS));
  }
  return [...made];
}

const SMALL_PARTS = words("C C(C) C(F) C(F)(F) C(Cl) C(Br) C(CC) C(OC) C(C)(C) C(SC)");

/** A small carboxylic acid that is different for each number, and quick to predict. @param {number} number */
export function smallAcid(number) {
  return `N#C${Array.from(String(number), (digit) => SMALL_PARTS[Number(digit)]).join("")}C(=O)O`;
}

const TINY_PARTS = words("C O S C(C) C(F) C(Cl) C(Br) C(I) [13CH2] [14CH2]");

/** An amine that is different for each number. Up to a million, it has about 12 heavy atoms. @param {number} number */
export function tinyAmine(number) {
  return `F${Array.from(String(number).padStart(6, "0"), (digit) => TINY_PARTS[Number(digit)]).join("")}CN`;
}

const SIDE_CHAINS =
  words(`C CC(=O)O CCC(=O)O CCCCN CCCNC(=N)N Cc1c[nH]cn1 Cc1ccc(O)cc1 CO CC(C)C Cc1ccccc1 CC(N)=O
  CCC(N)=O C(C)C CCSC CS C(C)O`);

/** @param {number} residues @param {number} seed */
export function peptide(residues, seed, sideChains = SIDE_CHAINS) {
  const { pick } = chooser(seed);
  return `${Array.from({ length: residues }, () => `N[C@@H](${pick(sideChains)})C(=O)`).join("")}O`;
}

/** A chain with this many amines and acids, no two of them equivalent. @param {number} sites @param {number} seed */
export function polyprotic(sites, seed) {
  const { pick } = chooser(seed);
  const units = words("CCN CCCN CC(C(=O)O) CCC(C(=O)O)");
  return `FC${Array.from({ length: sites }, () => pick(units)).join("")}CC`;
}
