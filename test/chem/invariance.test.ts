import * as fc from "fast-check";
import { canonicalSmiles } from "../../src/depict/depict.js";
import { microstateSmiles } from "../../src/depict/microstate-smiles.js";
import { editedSmiles } from "../../src/depict/edit-smiles.js";
import { microstateGraph } from "../../src/chem/sites/microstate.js";
import { packParent, unpackParent } from "../../src/chem/parent/packed-parent.js";
import { withParsed } from "../../src/chem/rdkit/parse.js";
import { withGraphMol } from "../../src/chem/rdkit/rdkit-json.js";
import { inchiKeyOf, loadRDKit, withMol, writeSmiles } from "../../src/chem/rdkit/rdkit.js";
import { standardise, standardising } from "../../src/chem/parent/standardise.js";
import { encode } from "../../src/ml/network/encode.js";
import { attempt, inStep } from "../../src/workers/task.js";
import { ionisableSmiles } from "../support/structures.js";

const SEEDED = { seed: 4, numRuns: 200 };
beforeAll(loadRDKit);

/** All that decides a prediction. */
function whatTheNetworkSees(smiles: string) {
  const { parent } = standardise(smiles);
  const { atoms, siteGroups, sitePriors, pairPaths } = encode(parent).inputs;
  return {
    smiles: parent.smiles,
    key: parent.inchiKey,
    inputs: [atoms, siteGroups, sitePriors, pairPaths].join("|"),
  };
}

test("atom order and Kekulé form change neither the parent nor its encoding", async () => {
  const ranks = fc.array(fc.nat(1000), { minLength: 40, maxLength: 40 });
  const property = fc.property(ionisableSmiles, ranks, fc.boolean(), (smiles, rank, doKekule) => {
    const shuffled = withParsed(smiles, ({ graph }) =>
      graph.select([...graph.atoms.keys()].sort((a, b) => rank[a] - rank[b])),
    );
    const respelt = withGraphMol(shuffled, (mol) => writeSmiles(mol, { canonical: false, doKekule }).smiles);
    expect(whatTheNetworkSees(respelt)).toEqual(whatTheNetworkSees(smiles));
  });
  await fc.assert(property, SEEDED);
});

test("a batch in step gives what each structure gives alone, with RDKit's full search for stereo or without", async () => {
  const structures = fc.array(
    fc.oneof(ionisableSmiles, fc.constantFrom("C(", "CC(=O)[O-].[Na+]", "C[C@H](N)/C=C/O")),
  );
  const property = fc.property(structures, (batch) => {
    const results = inStep(batch.map((structure) => standardising(structure)));
    expect(results).toEqual(batch.map((structure) => attempt(() => standardise(structure))));
    for (const { parent } of results.filter((result) => "parent" in result)) {
      const names = withMol(parent.smiles, (mol) => [mol.get_smiles(), inchiKeyOf(mol)]);
      expect([parent.smiles, parent.inchiKey]).toEqual(names);
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 20 });
});

test("any microstate, however far-fetched, leads back to its parent", async () => {
  const flips = fc.array(fc.boolean(), { minLength: 24, maxLength: 24 });
  const property = fc.property(ionisableSmiles, flips, (smiles, flipped) => {
    const { parent } = standardise(smiles);
    const state = parent.sites.map(
      (site, index) => site.protonated !== (flipped[index] && flipped[index + 1]),
    );
    expect(whatTheNetworkSees(microstateSmiles(parent, state))).toEqual(whatTheNetworkSees(smiles));
  });
  await fc.assert(property, SEEDED);
});

test("a microstate's SMILES is the structure that RDKit writes for it", async () => {
  const rewritten = (smiles: string) => withParsed(smiles, ({ mol }) => mol.get_smiles());
  const property = fc.property(ionisableSmiles, fc.nat(), fc.nat(), (smiles, first, second) => {
    const { parent } = standardise(smiles);
    const changed = [first, second].map((choice) => choice % parent.sites.length);
    const state = parent.sites.map((site, index) => site.protonated !== changed.includes(index));
    expect(rewritten(microstateSmiles(parent, state))).toBe(
      rewritten(canonicalSmiles(microstateGraph(parent, state))),
    );
  });
  await fc.assert(property, SEEDED);
});

test.each([
  ["4-methylimidazole", "Cc1c[nH]cn1", "Cc1cnc[nH]1"],
  ["a benzimidazole", "Fc1ccc2[nH]cnc2c1", "Fc1ccc2nc[nH]c2c1"],
])("both tautomers of %s are written without RDKit", (_, ...tautomers) => {
  const { parent } = standardise(tautomers[0]);
  const written = [false, true].map((isSwapped) => {
    const state = parent.sites.map(({ protonated }) => protonated !== isSwapped);
    return editedSmiles(parent, microstateGraph(parent, state));
  });
  expect(written.sort()).toEqual(tautomers.sort());
});

test("a parent comes back whole from its packed text", async () => {
  const labelled = ["[2H]O[13C](=O)[C@@H](N)/C=C/Cl", "C[N+](C)(C)CC(=O)[O-]", "CC1(C)CCCC(C)(C)N1[O]"];
  const property = fc.property(fc.oneof(ionisableSmiles, fc.constantFrom(...labelled)), (smiles) => {
    const { parent } = standardise(smiles);
    expect(unpackParent(packParent(parent))).toEqual(parent);
  });
  await fc.assert(property, SEEDED);
});
