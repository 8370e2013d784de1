import { standardise } from "../../src/chem/parent/standardise.js";
import { loadRDKit, withMol } from "../../src/chem/rdkit/rdkit.js";
import { microstateMolblock, sentMolblock } from "../../src/depict/depict.js";
import { microstateSmiles } from "../../src/depict/microstate-smiles.js";
import { structureSvg } from "../../src/depict/structure-svg.js";

beforeAll(loadRDKit);

const parentOf = (structure: string) => standardise(structure).parent;
const RACEMATE = "C[C@H](N)C(=O)O |&1:1|";

test.each([
  RACEMATE,
  "OC(=O)[C@H](N)C |&2:3|",
  "C[C@@H](N)C(=O)O |r|",
  "C[C@H](N)C(=O)O.C[C@@H](N)C(=O)O",
  "[Cl-].[NH3+][C@H](C)C(=O)O.C[C@H](N)C(=O)O",
])("%s is the racemate, in its parent, forms and molblock", (structure) => {
  const { parent, sentInchiKeys } = standardise(structure);
  expect([parent.smiles, parent.inchiKey]).toEqual([RACEMATE, parentOf("CC(N)C(=O)O").inchiKey]);
  expect(sentInchiKeys).not.toContain(parentOf("C[C@H](N)C(=O)O").inchiKey);
  const cation = parent.sites.map(() => true);
  expect(microstateSmiles(parent, cation)).toBe("C[C@H]([NH3+])C(=O)O |&1:1|");
  expect(parentOf(microstateMolblock(structure, cation)).smiles).toBe(RACEMATE);
});

test("a parent with groups of each kind is its own parent, atom for atom", () => {
  const parent = parentOf("O[C@H](F)[C@H](N)[C@H](C)Cl |o1:1,&1:5|");
  expect(parent.smiles).toMatch(/ \|a:\d,o1:\d,&1:\d\|$/);
  const again = standardise(parent.smiles);
  expect([again.parent.smiles, again.callerAtoms]).toEqual([parent.smiles, [0, 1, 2, 3, 4, 5, 6, 7]]);
});

test("a racemate's picture is not that of an enantiomer", () => {
  const notes = (smiles) =>
    structureSvg(parentOf(smiles), null, [], { width: 300, height: 200 }).match(/class='stereoGroup'/g);
  // One outline for each letter of "and1".
  expect([notes(RACEMATE)?.length, notes("C[C@H](N)C(=O)O")]).toEqual([4, null]);
});

test("diastereomers are still a mixture", () => {
  expect(() => standardise("C[C@H](O)[C@H](N)CC.C[C@@H](O)[C@H](N)CC")).toThrow(/mixture of 2/);
});

test("the chiral flag is set for one enantiomer, and cleared for a drawing of both", () => {
  const flagOf = (molblock: string) => Number(molblock.split("\n")[3].slice(12, 15));
  const both = sentMolblock("C[C@H](N)C(=O)O.C[C@@H](N)C(=O)O");
  const flags = ["C[C@H](N)C(=O)O", "NCC(=O)O", both].map((sent) => flagOf(microstateMolblock(sent, null)));
  expect([flagOf(both), ...flags]).toEqual([1, 1, 0, 0]);
});

test.each([
  "CC1(C)C(/C=C/C=C2/N(C)c3ccccc3C2(C)C)=[N+](C)c2ccccc21",
  "CC1(C)C(/C=C/C=C2/N(CC)c3ccccc3C2(C)C)=[N+](C)c2ccccc21",
  "CC1(C)C(/C=C/C=C2/N(C)c3ccccc3C2(C)C)=[N+](CC)c2ccccc21",
  "CCN1/C(=C/C=C\\C=C\\c2sc3ccccc3[n+]2CC)Sc2ccccc21",
  "CN(C)c1ccc(/C=C/c2cc[n+](C)cc2)cc1",
])("the dye %s keeps its E and Z", (smiles) => {
  expect(parentOf(smiles).smiles).toBe(withMol(smiles, (mol) => mol.get_smiles()));
});

test("the face on which an amine was protonated does not reach the forms that are cached", () => {
  const parent = parentOf("C[N@H+](CC)CCC");
  expect(microstateSmiles(parent, [true])).toBe("CCC[NH+](C)CC");
});

test.each([
  "NC(=O)C[S@@+]([O-])C(c1ccccc1)c1ccccc1",
  "C[S@+]([O-])c1ccccc1",
  "[O-][P@+](C)(CC)c1ccccc1",
  "CC[P@@+]([O-])(C)c1ccccc1",
])("%s keeps its centre when its wedged bond becomes double", (smiles) =>
  expect(parentOf(microstateMolblock(smiles, null)).smiles).toBe(parentOf(smiles).smiles),
);
