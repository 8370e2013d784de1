import * as fc from "fast-check";
import { microstateSmiles } from "../../src/depict/microstate-smiles.js";
import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { standardise } from "../../src/chem/parent/standardise.js";
import { atomTypes } from "../../src/spectrum/model/atom-types.js";
import { spectrumLadder } from "../../src/spectrum/model/ladder.js";
import { spectrumModel } from "../../src/spectrum/model/model.js";
import { predictSite } from "../../src/spectrum/model/predict.js";
import { spectrumSites } from "../../src/spectrum/model/sites.js";
import { ionisableSmiles } from "../support/structures.js";

const SEEDED = { seed: 6, numRuns: 100 };
beforeAll(loadRDKit);

const parentOf = (smiles) => standardise(smiles).parent;
const predictions = (smiles) =>
  spectrumSites(parentOf(smiles)).map((site) => ({
    group: site.group,
    ...predictSite(site, spectrumModel()[site.siteClass]),
  }));

test("types name the element, hydrogens, charge, multiple bonds and heteroatom neighbours", () => {
  const names = (smiles) => atomTypes(parentOf(smiles).graph).map(({ name }) => name);
  expect(names("CC(=O)OC").sort()).toEqual(["C(=O)(O)", "CH3", "CH3(O)", "O", "O(=C)"]);
  expect(new Set(names("c1ccncc1"))).toEqual(new Set(["cH", "cH(n)", "n"]));
  expect(new Set(names("C[N+]1(C)CCC1"))).toEqual(new Set(["CH3(N)", "N+", "CH2(N)", "CH2"]));
});

test.each([
  ["Oc1ccccc1", ["OXYACID"]],
  ["Sc1ccccc1", ["SULFUR_ACID"]],
  ["NS(=O)(=O)c1ccccc1", ["AMINE_ACID"]],
  ["CN(C)C", ["ALKYLAMINE"]],
  ["c1c[nH]cn1", ["AMINE_ACID", "AROMATIC_AMINE"]],
  ["CN(C)C(=NC)N(C)C", ["IMINE"]],
  ["C[N+](=O)[O-]", ["CARBON_ACID"]],
  ["CCOCC", []],
])("%s has sites of the classes %j", (smiles, classes) => {
  expect(
    spectrumSites(parentOf(smiles))
      .map(({ siteClass }) => siteClass)
      .sort(),
  ).toEqual(classes);
});

test("an atom adds its coefficient over the squared distance; an unknown type counts as its family and is named", () => {
  const [site] = spectrumSites(parentOf("OCCCl"));
  const known = {
    intercept: 0.5,
    "*alcohol": 0.25,
    "*OH": 0.25,
    "any C": 1,
    "CH2(O)": 1,
    "CH2(Cl)": 3,
    "any Cl": -9,
  };
  const partly = predictSite(site, new Map(Object.entries(known)));
  expect(partly.pKa).toBeCloseTo(site.typicalPKa + 0.5 + 0.5 + 2 / 1 + 4 / 4 - 9 / 9);
  expect(partly.missingTypes).toEqual(["Cl"]);
  const wholly = predictSite(site, new Map(Object.entries({ ...known, Cl: -9 })));
  expect(wholly.pKa).toBeCloseTo(partly.pKa - 1);
  expect(wholly.missingTypes).toEqual([]);
});

test("any microstate of a molecule, enols included, gives the same predictions", async () => {
  const flips = fc.array(fc.boolean(), { minLength: 24, maxLength: 24 });
  const property = fc.property(ionisableSmiles, flips, (smiles, flipped) => {
    const parent = parentOf(smiles);
    const state = parent.sites.map(
      (site, index) => site.protonated !== (flipped[index] && flipped[index + 1]),
    );
    expect(predictions(microstateSmiles(parent, state))).toEqual(predictions(smiles));
  });
  await fc.assert(property, SEEDED);
});

test("a ladder loses one charge at each step, in ascending order", async () => {
  const property = fc.property(ionisableSmiles, (smiles) => {
    const parent = parentOf(smiles);
    const steps = spectrumLadder(parent, spectrumModel());
    const top = parent.graph.charge + steps.filter(({ kind }) => kind === "base").length;
    expect(steps.map(({ fromCharge }) => fromCharge)).toEqual(steps.map((_, lost) => top - lost));
    expect(steps.every(({ pKa }, index) => pKa >= (steps[index - 1]?.pKa ?? -Infinity))).toBe(true);
  });
  await fc.assert(property, SEEDED);
});

test("glycine's acid is its step from +1, and piperazine's second proton is the harder one to add", () => {
  expect(spectrumLadder(parentOf("NCC(=O)O"), spectrumModel())).toMatchObject([
    { kind: "acid", fromCharge: 1 },
    { kind: "base", fromCharge: 0 },
  ]);
  const [second, first] = spectrumLadder(parentOf("C1CNCCN1"), spectrumModel());
  expect(first.pKa - second.pKa).toBeGreaterThan(2);
});
