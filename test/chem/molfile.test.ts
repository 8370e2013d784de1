import * as fc from "fast-check";
import { repairMolblock } from "../../src/chem/molfile/repair.js";
import { InputError } from "../../src/chem/input-error.js";
import { standardise } from "../../src/chem/parent/standardise.js";
import { loadRDKit, withMol } from "../../src/chem/rdkit/rdkit.js";
import { microstateMolblock, sentMolblock } from "../../src/depict/depict.js";
import { atomsOf, v2000 } from "../formats/molblocks.js";
import { ionisableSmiles } from "../support/structures.js";

beforeAll(loadRDKit);

const smilesOf = (structure: string) => withMol(structure, (mol) => mol.get_smiles(), { removeHs: true });
const read = (molblock: string) => smilesOf(repairMolblock(molblock).molblock);
const parentOf = (structure: string) => standardise(structure).parent.smiles;
/** Atoms are symbols with spaces between, and bonds have commas between. */
const sketch = (atoms: string, bonds: string, ...properties: string[]) =>
  v2000(
    "",
    atoms.split(" ").map((symbol) => `${symbol} 0 0 0`),
    bonds.split(","),
    properties,
  );
const aromatic = (smiles: string, hasHydrogens = false) =>
  withMol(smiles, (mol) => {
    if (hasHydrogens) mol.add_hs_in_place();
    return mol.get_molblock(JSON.stringify({ kekulize: false }));
  });

test("PDBbind's columns are no queries, and its carboxylate is one", () => {
  const atom = (x, symbol, charge, hydrogens, neighbours) =>
    `${x.toFixed(4).padStart(10)}    0.0000    1.0000 ${symbol.padStart(2)} 0  ${charge}  0  ${hydrogens + 1}  0  ${neighbours}`;
  const molblock = [
    ...["ligand", "", "Created by X-TOOL", "  6  5  0  0  0  0  0  0  0  0999 V2000"],
    ...[atom(0, "N", 3, 3, 4), atom(1, "C", 0, 1, 4), atom(2, "Cl", 0, 0, 1), atom(3, "C", 5, 0, 3)],
    ...[atom(4.3, "O", 0, 0, 1), atom(1.8, "O", 0, 0, 1)],
    ...["1  2  1", "2  3  1", "2  4  1", "4  5  2", "4  6  2"].map((bond) => `  ${bond}  0  0  2`),
    "M  END",
  ].join("\n");
  expect(read(molblock)).toBe("[NH3+]C(Cl)C(=O)[O-]");
  // The oxygen with the longer bond is the anion.
  expect(sentMolblock(molblock)).toContain("M  CHG  2   1   1   5  -1");
  expect(smilesOf(microstateMolblock(molblock, null))).toBe("NC(Cl)C(=O)O");
});

test.each([
  ["CC(=O)[O-]", sketch("C C O O", "1 2 1,2 3 4,2 4 4")],
  ["CC(=O)O", sketch("C C O O H", "1 2 1,2 3 4,2 4 4,3 5 1")],
  ["CP(=O)([O-])[O-]", sketch("C P O O O", "1 2 1,2 3 2,2 4 2,2 5 2")],
  ["COP(=O)([O-])OC", sketch("C O P O O O C", "1 2 1,2 3 1,3 4 4,3 5 4,3 6 1,6 7 1")],
  ["CS(=O)(=O)[O-]", sketch("C S O O O", "1 2 1,2 3 2,2 4 2,2 5 2")],
  ["C[N+](=O)[O-]", sketch("C N O O", "1 2 1,2 3 4,2 4 4")],
  ["C[N+](=O)[O-]", sketch("C N O O", "1 2 1,2 3 2,2 4 1")],
  ["CC(=N)N", sketch("C C N N", "1 2 1,2 3 4,2 4 4")],
  ["CC(N)=[NH2+]", sketch("C C N N H H H H", "1 2 1,2 3 2,2 4 2,3 5 1,3 6 1,4 7 1,4 8 1")],
  [
    "CC(N)=[NH2+]",
    sketch("C C N N H H H H", "1 2 1,2 3 2,2 4 1,3 5 1,3 6 1,4 7 1,4 8 1", "M  CHG  1   2   1"),
  ],
  ["C[NH3+]", sketch("C N H H H", "1 2 1,2 3 1,2 4 1,2 5 1")],
  ["C[n+]1ccccc1", sketch("C N C C C C C", "1 2 1,2 3 4,3 4 4,4 5 4,5 6 4,6 7 4,7 2 4")],
])("reads %s from a drawing that no valence allows", (smiles, molblock) => {
  expect(read(molblock)).toBe(smiles);
});

test.each([
  ["indole", "c1ccc2[nH]ccc2c1"],
  ["guanine", "Nc1nc2[nH]cnc2c(=O)[nH]1"],
  ["xanthine", "O=c1[nH]c(=O)c2[nH]cnc2[nH]1"],
  ["quinoxalinedione", "O=c1[nH]c2ccccc2[nH]c1=O"],
  ["porphin", "C1=Cc2cc3ccc(cc4nc(cc5ccc(cc1n2)[nH]5)C=C4)[nH]3"],
  ["diazapyrene", "c1cc2cncc3ccc4cncc1c4c23"],
  ["a pyrazolopyrrole", "c1cc2[nH]ncc2[nH]1"],
])("%s is found from aromatic bonds alone", (_, smiles) => {
  expect(parentOf(aromatic(smiles))).toBe(parentOf(smiles));
});

test("aromatic bonds give the compound, and with its hydrogens the very tautomer", async () => {
  const property = fc.property(ionisableSmiles, (smiles) => {
    const plain = smiles.replace(/[@/]/g, "");
    expect(parentOf(aromatic(plain)).replace(/[/\\]/g, "")).toBe(parentOf(plain));
    expect(smilesOf(read(aromatic(plain, true)).replace(/[/\\]/g, ""))).toBe(smilesOf(plain));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("an N-H goes where the file counts it, and otherwise its possible places are named", () => {
  const ring = (...properties) => sketch("N C N C C C", "1 2 4,2 3 4,3 4 4,4 5 4,5 1 4,5 6 1", ...properties);
  const marvin = (atom) =>
    ring("M  STY  1   1 DAT", `M  SAL   1  1   ${atom}`, "M  SDT   1 MRV_IMPLICIT_H", "M  SED   1 IMPL_H1");
  expect([1, 3].map((atom) => read(marvin(atom)))).toEqual(["Cc1cnc[nH]1", "Cc1c[nH]cn1"]);
  expect(sentMolblock(marvin(1))).not.toContain("IMPL_H");
  const v3000 = withMol("n1c[nH]cc1C", (mol) => mol.get_v3Kmolblock(JSON.stringify({ kekulize: false })));
  expect(read(v3000.replace(/V30 1 N .*/, "$& HCOUNT=1"))).toBe("Cc1cnc[nH]1");
  expect(
    [ring(), marvin(1), aromatic("c1cc[nH]c1")].map((text) => repairMolblock(text).guessedAtoms),
  ).toEqual([[0, 2], [], []]);
});

test.each(["\nM  END\n", "\n"])("a molfile that names no version is read, ending in %j", (end) => {
  const lines = sketch("C C N", "1 2 1,2 3 1").split("\n");
  const old = [...lines.slice(0, 3), "  3  2", ...lines.slice(4, -2)].join("\n") + end;
  expect(smilesOf(microstateMolblock(old, null))).toBe("CCN");
});

const ethylamine = (...properties) => sketch("Cl C C N", "2 3 1,3 4 1", ...properties);

test.each([
  ["an alias for a group", ethylamine("A    2", "COOH"), "WILDCARD", /Atom 1 is only labelled "COOH"/],
  ["the same in CXSMILES", "Cc1ccccc1 |$CF3;;;;;;$|", "WILDCARD", /Atom 0 is only labelled "CF3"/],
  ["a link node", ethylamine("M  LIN  1   3   4   2   4"), "WILDCARD", /link node/],
  ["a radical in the atom block", ethylamine().replace(" C   0  0", " C   0  4"), "RADICAL", /Atom 1/],
  ["a negative S-group", ethylamine("M  STY  1  -1 SUP"), "INVALID_STRUCTURE", /S-group a negative/],
  [
    "a negative parent group",
    ethylamine("M  STY  1   1 SUP", "M  SPL  1   1  -1"),
    "INVALID_STRUCTURE",
    /S-group/,
  ],
  ["a bond to no atom", sketch("C C", "1 3 1"), "INVALID_STRUCTURE", /bond, number 1/],
  ["an odd ring of carbons", sketch("C C C", "1 2 4,2 3 4,3 1 4"), "INVALID_STRUCTURE", /atoms 0, 1, 2 /],
])("refuses %s", (_, structure, code, message) => {
  expect(() => standardise(structure)).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
});

test.each([
  [["A    4", "H2N"]],
  [["A    3", "C1'"]],
  [["A    1", "CL", "A    2", "CB", "A    3", "CA", "A    4", "N"]],
])("the alias in %j only names its atom", (aliases) => expect(parentOf(ethylamine(...aliases))).toBe("CCN"));

test("rare properties follow their atoms, and unknown ones are dropped", () => {
  const lines = (first, second, third) => [
    `M  APO  1   ${first}   1`,
    `M  ZZC   ${third} 4a`,
    `V    ${second} M  ISO`,
    `M  SAL   2  1   ${second}`,
    `M  SAP   2  2   ${second}   ${first} Al   ${second}   ${third} Br`,
  ];
  const sent = ethylamine(
    "M  STY  2   1 SUP   2 SUP",
    "M  SAL   1  1   1",
    "M  SMT   1 HCl",
    ...lines(2, 3, 4),
    "M  XYZ  1   4   1",
  );
  const written = microstateMolblock(sent, null);
  expect(written).toBe(sketch("C C N", "1 2 1,2 3 1", "M  STY  1   2 SUP", ...lines(1, 2, 3)));
  expect(smilesOf(written)).toBe("CCN");
});

test("a charge that M  CHG overrules does not come back when that line goes", () => {
  const sent = ethylamine("M  CHG  1   1  -1").replace(" N   0  0", " N   0  3");
  const written = microstateMolblock(sent, null);
  expect([smilesOf(written), atomsOf(written).length]).toEqual(["CCN", 3]);
});

test("a damaged molblock is read and written, or refused with a reason", async () => {
  const seeds = [
    aromatic("[O-]C(=O)c1cnc[nH]1"),
    sentMolblock("C[C@H](N)c1ccccn1.Cl |&1:1|"),
    ethylamine("A    4", "NH2", "M  STY  1   1 SUP", "M  SAL   1  1   2", "M  SAP   1  1   2   3 Al"),
  ];
  const damage = fc.tuple(
    fc.nat(),
    fc.nat(70),
    fc.constantFrom("", "4", "-", " ", "\n", "X", "99"),
    fc.nat(80),
  );
  const property = fc.property(fc.constantFrom(...seeds), damage, (seed, [pick, column, text, cut]) => {
    const lines = seed.split("\n");
    const [row, line] = [pick % lines.length, lines[pick % lines.length]];
    const start = column % (line.length + 1);
    const damaged = lines
      .with(row, line.slice(0, start) + text + line.slice(start + (cut > 60 ? cut : 1)))
      .join("\n");
    let parent;
    try {
      parent = parentOf(damaged);
    } catch (error) {
      return expect(error).toBeInstanceOf(InputError);
    }
    expect(parentOf(microstateMolblock(damaged, null))).toBe(parent);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
