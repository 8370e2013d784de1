import { standardise } from "../../src/chem/parent/standardise.js";
import { loadRDKit, withMol } from "../../src/chem/rdkit/rdkit.js";
import { sentMolblock } from "../../src/depict/depict.js";
import { microstateSmiles } from "../../src/depict/microstate-smiles.js";
import { Ligand } from "../../src/depict/ligand.js";
import { structureSvg } from "../../src/depict/structure-svg.js";
import { distance } from "../../src/depict/vectors.js";
import { ALANINE, atomsOf, poseOf, v2000 } from "../formats/molblocks.js";

beforeAll(loadRDKit);

const smilesOf = (structure: string) => withMol(structure, (mol) => mol.get_smiles(), { removeHs: true });
/** The state in which just the sites of these groups differ from the parent. */
const flipping = (structure: string, groups: RegExp) =>
  standardise(structure).parent.sites.map(({ group, protonated }) => protonated !== groups.test(group));
const draw = (structure: string, groups: RegExp, options = {}) =>
  new Ligand(structure).draw(flipping(structure, groups), { molblocks: true, ...options });
const hydrogensOf = (molblock: string) => atomsOf(molblock).filter(({ symbol }) => symbol === "H");

function closestContact(molblock: string): number {
  const places = hydrogensOf(molblock).map(({ position }) => position);
  return Math.min(...places.flatMap((a, index) => places.slice(0, index).map((b) => distance(a, b))));
}

describe("added hydrogens", () => {
  test("complete a bare pose, each near where it belongs", () => {
    const bare = v2000("", ALANINE.atoms.slice(1, 7), ["1 2 1", "2 3 2", "2 4 1", "4 5 1", "4 6 1"]);
    const [{ molblock }] = draw(bare, /primary amine|carboxylic/, { addHydrogens: true });
    expect(atomsOf(molblock).slice(0, 6)).toEqual(atomsOf(bare));
    expect([smilesOf(molblock), hydrogensOf(molblock).length]).toEqual(["C[C@@H]([NH3+])C(=O)[O-]", 7]);
    for (const { position } of hydrogensOf(v2000("", ALANINE.atoms, ALANINE.bonds)).slice(1)) {
      expect(
        Math.min(...hydrogensOf(molblock).map((added) => distance(added.position, position))),
      ).toBeLessThan(0.3);
    }
  });

  test.each([
    "CC(=O)[C@H]1CC[C@H]2[C@@H]3CCC4=CC(=O)CC[C@]4(C)[C@H]3CC[C@]12C",
    "CN1CC[C@]23c4c5ccc(O)c4O[C@H]2[C@@H](O)C=C[C@H]3[C@H]1C5",
    "CC[C@@H](CO)NCCN[C@@H](CC)CO",
  ])("leave the wedges of a flat drawing of %s their meaning", (smiles) => {
    expect(smilesOf(draw(smiles, /none/, { addHydrogens: true })[0].molblock)).toBe(smilesOf(smiles));
  });

  test("turn two methyls that would meet head on", () => {
    const folded = [
      "C 0 0 1",
      "C -0.5 1.44 1",
      "C 0.4 2.68 1",
      "C 1.93 2.68 1",
      "C 2.83 1.44 1",
      "C 2.9 -0.08 1",
    ];
    const pose = v2000("", folded, ["1 2 1", "2 3 1", "3 4 1", "4 5 1", "5 6 1"]);
    expect(closestContact(draw(pose, /none/, { addHydrogens: true })[0].molblock)).toBeGreaterThan(1.6);
  });

  test("turn a drawn hydroxyl that was bonding to the lone pair", () => {
    const atoms = [
      "N 0 0 1",
      "C 1.28 0 1",
      "C 2.05 1.25 1",
      "C 1.4 2.5 1",
      "O 0 2.62 1",
      "H -0.3 1.7 1",
      "C -0.75 -1.25 1",
    ];
    const pose = v2000("", atoms, ["1 2 2", "2 3 1", "3 4 1", "4 5 1", "5 6 1", "1 7 1"]);
    const [{ molblock }] = draw(pose, /imine/);
    expect(hydrogensOf(molblock)).toHaveLength(2);
    expect(closestContact(molblock)).toBeGreaterThan(1.6);
  });
});

describe("a protonated amine", () => {
  test.each([
    ["CCN(C)CCC", 2],
    ["CN1CCC(c2ccccc2)CC1", 1],
    ["CN1CCC[C@H]1c1cccnc1", 2],
    ["CN1[C@H]2CC[C@@H]1C[C@H](O)C2", 2],
    ["CCN(C)CCCN(C)CC", 3],
    ["CCN(CC)CCO", 1],
    ["O[C@H]1CN2CCC1CC2", 1],
  ])("%s has %i isomers, and each molblock shows its own", (smiles, count) => {
    for (const addHydrogens of [false, true]) {
      const isomers = draw(smiles, /tertiary amine/, { amineIsomers: true, addHydrogens });
      expect(new Set(isomers.map((isomer) => isomer.smiles)).size).toBe(count);
      expect(isomers.reduce((sum, { share }) => sum + share, 0)).toBe(1);
      for (const isomer of isomers) {
        expect(smilesOf(isomer.molblock)).toBe(smilesOf(isomer.smiles));
        expect(standardise(isomer.smiles).parent.smiles).toBe(standardise(smiles).parent.smiles);
      }
    }
  });

  test("keeps the configuration of a pose, or of SMILES that states one", () => {
    const pose = (z) =>
      v2000(
        "",
        [
          `N 0 0 ${z}`,
          "C 1.4 0 0",
          "C -0.7 1.2 0",
          "C -0.7 -1.2 0",
          "C -2.2 1.2 0",
          "C 0 -2.5 0",
          "F 1.4 -2.5 0",
        ],
        ["1 2 1", "1 3 1", "1 4 1", "3 5 1", "4 6 1", "6 7 1"],
      );
    const forms = [0.5, -0.5].flatMap((z) =>
      draw(pose(z), /amine/, { amineIsomers: true, addHydrogens: true }),
    );
    const texts = forms.map(({ smiles }) => smiles);
    expect(texts.toSorted()).toEqual(["CC[N@@H+](C)CCF", "CC[N@H+](C)CCF"]);
    expect(forms.map(({ molblock }) => smilesOf(molblock))).toEqual(texts);
    expect(
      texts.flatMap((text) => draw(text, /amine/, { amineIsomers: true })).map(({ smiles }) => smiles),
    ).toEqual(texts);
  });
});

test("a tautomer that no microstate has is kept on request, beside a change of charge elsewhere", () => {
  const [kept] = draw("CC(O)=CCCCN", /primary amine/, { keepTautomer: true });
  expect([kept.smiles, smilesOf(kept.molblock)]).toEqual(["CC(O)=CCCC[NH3+]", "CC(O)=CCCC[NH3+]"]);
  expect(kept.warnings.map(({ code }) => code)).toEqual(["RARE_TAUTOMER"]);
});

test("a pose is flagged when a carbon changes shape, and a flat drawing is not", () => {
  const enol = "CC(O)=CC";
  expect(draw(poseOf(enol), /none/)[0].warnings).toEqual([
    { code: "SHAPE_CHANGED", message: expect.stringContaining("atom 3 (C)") },
  ]);
  expect([sentMolblock(enol), poseOf("CC(=O)CC")].flatMap((sent) => draw(sent, /none/)[0].warnings)).toEqual(
    [],
  );
});

test.each([
  ["OB(O)O", "O[B-](O)(O)O"],
  ["OB(O)c1ccccc1", "O[B-](O)(O)c1ccccc1"],
  ["OB1OCc2ccccc21", "O[B-]1(O)OCc2ccccc21"],
])("the anion of %s is tetrahedral everywhere, and reads back to it", (acid, anion) => {
  const { parent } = standardise(acid);
  const boron = parent.sites.findIndex(({ group }) => group === "boronic acid");
  const state = parent.sites.map(({ protonated }, site) => protonated && site !== boron);
  expect(microstateSmiles(parent, state)).toBe(smilesOf(anion));
  for (const sent of [acid, anion, poseOf(acid), poseOf(anion)]) {
    const [{ molblock }] = new Ligand(sent).draw(state, { molblocks: true, addHydrogens: true });
    expect([smilesOf(molblock), standardise(molblock).parent.smiles]).toEqual([
      smilesOf(anion),
      parent.smiles,
    ]);
    const drawn = atomsOf(sentMolblock(sent));
    expect(atomsOf(molblock).slice(0, drawn.length)).toEqual(drawn);
  }
  const picture = structureSvg(parent, state, [], { width: 300, height: 200 });
  expect(picture).toContain(`class='atom-${parent.graph.atoms.length}'`);
  expect(picture).not.toContain("NaN");
});
