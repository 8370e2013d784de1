import * as fc from "fast-check";

const CORES = [
  "c1cc(*)ccc1*",
  "c1c(*)nccc1*",
  "c1(*)ncnc(*)c1",
  "c1(*)[nH]c(*)nc1",
  "c1(*)n[nH]c(*)n1",
  "c1(*)nc(*)c2[nH]cnc2n1",
  "O=c1cc(*)[nH]c(*)c1",
  "C1(*)CNC(*)CC1",
  "O=C1C(*)C(=O)CC(*)C1",
  "C[n+]1cc(*)cc(*)c1",
  "N(*)=C(N)C*",
];
const SUBSTITUENTS = [
  "C",
  "F",
  "O",
  "N",
  "S",
  "C(=O)O",
  "C#N",
  "[N+](=O)[O-]",
  "NC(C)=O",
  "S(N)(=O)=O",
  "CCN(C)C",
  "CN(C)O",
  "C[N+](C)(C)[O-]",
  "C(=O)NO",
  "C=NO",
  "[C@H](C)N",
  "C/C=C/CO",
  "P(=O)(O)O",
  "c8nnn[nH]8",
];

/** Small molecules that are rich in sites and tautomers. */
export const ionisableSmiles = fc
  .tuple(fc.constantFrom(...CORES), fc.constantFrom(...SUBSTITUENTS), fc.constantFrom(...SUBSTITUENTS))
  .map(([core, first, second]) => core.replace("*", first).replace("*", second));
