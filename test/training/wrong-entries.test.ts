import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { standardise } from "../../src/chem/parent/standardise.js";
import { isPKbEntry } from "../../training/labels/wrong-entries.js";

beforeAll(loadRDKit);

test.each([
  ["edaravone as an acid at 11.3", "CC1=NN(c2ccccc2)C(=O)C1", 11.3, 0, true],
  ["edaravone as an acid at 7", "CC1=NN(c2ccccc2)C(=O)C1", 7, 0, false],
  ["a pyrazolone's second proton", "CC1=NNC(=O)C1", 13, -1, false],
  ["pyrazole", "c1cn[nH]c1", 14.2, 0, false],
  ["an imidazolone", "O=c1[nH]cc[nH]1", 12, 0, false],
  ["a phenol on antipyrine", "Cc1cc(=O)n(-c2ccc(O)cc2)n1C", 10.1, 0, false],
])("%s", (_, smiles, pKa, fromCharge, expected) => {
  expect(isPKbEntry(standardise(smiles).parent, pKa, fromCharge)).toBe(expected);
});
