import { COMPANION_TIERS } from "../../src/chem/parent/counter-ions.js";
import { microstateSmiles } from "../../src/depict/microstate-smiles.js";
import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { standardise } from "../../src/chem/parent/standardise.js";

beforeAll(loadRDKit);
const parentOf = (structure: string) => standardise(structure).parent.smiles;

test.each([
  ["charge forms", ["NCC(=O)O", "[NH3+]CC(=O)[O-]", "NCC(=O)[O-]", "[NH3+]CC(=O)O.[Cl-]"]],
  [
    "salts, ionic or covalent",
    ["CC(=O)O", "CC(=O)[O-].[Na+]", "CC(=O)O[Na]", "CC(=O)[O-].CC(=O)[O-].[Ca+2].O"],
  ],
  ["lactam and lactim", ["O=c1cccc[nH]1", "Oc1ccccn1", "[O-]c1cccc[nH+]1"]],
  ["azole tautomers", ["Cc1nnn[nH]1", "Cc1nn[nH]n1", "Cc1nnn[n-]1"]],
  ["guanine tautomers", ["Nc1nc2[nH]cnc2c(=O)[nH]1", "Nc1nc(O)c2[nH]cnc2n1", "N=c1[nH]c(=O)c2[nH]cnc2[nH]1"]],
  ["keto and enol", ["CC(=O)CC(C)=O", "CC(O)=CC(C)=O", "CC([O-])=CC(C)=O", "CC(=O)[CH-]C(C)=O"]],
  ["amidinium resonance forms", ["CN(C)C(N)=N", "C[N+](C)=C(N)N", "CN(C)C(N)=[NH2+]", "CN(C)[C+](N)N"]],
  ["nitro and aci-nitro", ["CC[N+](=O)[O-]", "CCN(=O)=O", "CC=[N+](O)[O-]", "CC=[N+]([O-])[O-]"]],
  ["oxime and nitrosoalkane", ["CC(=O)C=NO", "CC(=O)CN=O"]],
  ["a phosphate with a stereo mark", ["CCOP(=O)(O)OC", "CCO[P@](=O)(O)OC", "CCO[P@@](=O)([O-])OC"]],
  ["the ions of a hydroxylamine", ["CN(C)O", "O[NH+](C)C", "C[NH+](C)[O-]", "[O-][NH+](C)C"]],
  ["sulfoxide drawings", ["CS(C)=O", "C[S+](C)[O-]"]],
  ["iodyl drawings", ["O=I(=O)c1ccccc1", "[O-][I+2]([O-])c1ccccc1"]],
  ["a boronic acid and its boronate", ["OB(O)c1ccccc1", "O[B-](O)(O)c1ccccc1"]],
  ["a betaine and its cation", ["C[N+](C)(C)CC(=O)[O-]", "C[N+](C)(C)CC(=O)O.[Cl-]"]],
])("one parent for %s", (_, [first, ...others]) => {
  expect(others.map(parentOf)).toEqual(others.map(() => parentOf(first)));
});

test.each([
  ["enantiomers", "C[C@H](N)C(=O)O", "C[C@@H](N)C(=O)O"],
  ["E and Z", "OC(=O)/C=C/C(=O)O", "OC(=O)/C=C\\C(=O)O"],
  ["isotopologues", "[2H]C([2H])([2H])C(=O)[O-]", "CC(=O)O"],
  ["an aldose and a ketose", "OCC(O)C=O", "OCC(=O)CO"],
])("different parents for %s", (_, first, second) => {
  expect(standardise(first).parent.inchiKey).not.toBe(standardise(second).parent.inchiKey);
});

test("a counter-ion is removed and named even when it is larger than the drug", () => {
  const { parent, removed } = standardise("Cc1ccc(S(=O)(=O)O)cc1.NCC1CC1");
  expect(parent.smiles).toBe("NCC1CC1");
  expect(removed).toEqual([
    { name: expect.stringMatching(/tos|toluene/), smiles: "Cc1ccc(S(=O)(=O)O)cc1", count: 1 },
  ]);
});

test("every counter-ion is known in its most acidic and most basic forms too", () => {
  const drug = "CNCCC(Oc1ccccc1)c1cccs1";
  for (const [name, smiles] of COMPANION_TIERS.slice(1).flatMap(Object.entries)) {
    const { parent } = standardise(smiles);
    const anion = parent.sites.map(({ group, protonated }) => protonated && !/acid|halide/.test(group));
    const cation = parent.sites.map(({ group, protonated }) => protonated || / amine$/.test(group));
    const names = [anion, cation].map(
      (ion) => standardise(`${drug}.${microstateSmiles(parent, ion)}`).removed[0].name,
    );
    expect(names).toEqual([name, name]);
  }
});

test.each([
  ["nitrate", "CCn1cc[nH+]c1", "[O-][N+](=O)[O-]"],
  ["terephthalate", "CC[NH2+]CCCl", "[O-]C(=O)c1ccc(cc1)C(=O)[O-]"],
  ["procaine", "CC1(C)SC2C(NC(=O)Cc3ccccc3)C(=O)N2C1C(=O)[O-]", "CC[NH+](CC)CCOC(=O)c1ccc(N)cc1"],
  ["chloride", "CC[NH+](CC)CCOC(=O)c1ccc(N)cc1", "[Cl-]"],
])("a %s salt is a salt", (name, drug, ion) => {
  const { parent, removed } = standardise(`${ion}.${drug}`);
  expect([parent.smiles, removed[0].name]).toEqual([parentOf(drug), name]);
});

test("the keys of the salt and of the ion as sent are kept beside the parent's", () => {
  const { parent, sentInchiKeys } = standardise("CC(=O)[O-].[Na+]");
  expect(parent.inchiKey).toBe("QTBSBXVTEAMEQO-UHFFFAOYSA-N");
  expect(sentInchiKeys).toEqual(["VMHLLURERBWHNL-UHFFFAOYSA-M", "QTBSBXVTEAMEQO-UHFFFAOYSA-M"]);
});

test("the caller's atom indices count counter-ions and drawn hydrogens", () => {
  const { parent, callerAtoms } = standardise("[Cl-].[H][N+]([H])([H])CC");
  expect(parent.sites.map(({ atom }) => callerAtoms[atom])).toEqual([2]);
});

test.each([
  ["", "EMPTY_STRUCTURE", /empty/],
  ["\n\n\n  0  0  0  0  0  0  0  0  0  0999 V2000\nM  END\n", "EMPTY_STRUCTURE", /no atoms/],
  ["C1CC", "INVALID_STRUCTURE", /unclosed ring/],
  ["CCO foo", "INVALID_STRUCTURE", /text follows white space/],
  ["c1ccnc1", "INVALID_STRUCTURE", /must be written \[nH\]/],
  ["C(C)(C)(C)(C)C", "INVALID_STRUCTURE", /Atom 0 \(C\) has more bonds/],
  ["QTBSBXVTEAMEQO-UHFFFAOYSA-N", "INVALID_STRUCTURE", /InChIKey/],
  ["InChI=1S/CH4/h1H4", "INVALID_STRUCTURE", /^An InChI is not read. Enter a SMILES/],
  ["50-78-2", "INVALID_STRUCTURE", /CAS number.*not looked up/],
  ...["aspirin", "acetic acid", "EDTA", "2,4-dinitrophenol", "α-pinene"].map((name) => [
    name,
    "INVALID_STRUCTURE",
    /names are not looked up. Enter a SMILES/,
  ]),
  ["CCXO", "INVALID_STRUCTURE", /near character 3/],
  ["*CCN", "WILDCARD", /Atom 0 is a wildcard/],
  ["N[Pt](N)(Cl)Cl", "METAL_COMPLEX", /Atom 1 is Pt/],
  ["Nc1ccccc1Cl.Oc1ccccc1Br", "MIXTURE", /mixture of 2 compounds/],
  ["C[CH]C", "RADICAL", /Atom 1 \(C\) has an unpaired electron/],
])("refuses %j as %s", (structure, code, message) => {
  expect(() => standardise(structure)).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
});

test("300 heavy atoms are accepted, and 301 refused", () => {
  expect(() => standardise("C".repeat(301))).toThrow("301 heavy atoms; the limit is 300");
  expect(standardise(`${"C".repeat(299)}N`).parent.sites).toHaveLength(1);
});

test.each([
  ["perchlorate", "[K+].[O-]Cl(=O)(=O)=O", "[O-][Cl+3]([O-])([O-])O"],
  ["chlorate", "[O-][Cl+2]([O-])[O-]", "[O-][Cl+2]([O-])O"],
  ["iodic acid", "OI(=O)=O", "[O-][I+2]([O-])O"],
])("the parent of %s is a neutral acid with one proton", (_, smiles, acid) => {
  const { parent } = standardise(smiles);
  expect([parent.smiles, parent.graph.charge, parent.sites.length]).toEqual([acid, 0, 1]);
});
