import { readFileSync } from "node:fs";
import { join } from "node:path";
import { favourDrawn, likelyForms, withRivals } from "../../src/batch/reports/form-choice.js";
import { loadRDKit, withMol } from "../../src/chem/rdkit/rdkit.js";
import { Protomer } from "../../src/index.js";
import { macroSteps } from "../../src/prediction/views/macro-step.js";
import { shareUncertainty } from "../../src/prediction/views/share-uncertainty.js";
import { poseOf } from "../formats/molblocks.js";
import { acid, atPH, base, piperazine, predictionOf } from "../prediction/known-energies.js";
import { cleanUpLater, temporaryDatabase, temporaryFolder } from "../support/databases.js";

const charges = (forms) => forms.map(({ microstate }) => microstate.charge);

test.each([
  [5.5, { window: 1 }, [-1, 0]],
  [5.4, { window: 1 }, [-1]],
  [9.3, { window: 1 }, [0, -1]],
  [5.4, { window: 1, minFraction: 0.05 }, [-1, 0]],
  [6.5, { window: 0 }, [-1, 0]],
  [6.5, {}, [-1]],
])("an acid of pKa %d with %j has the charges %j", (pKa, choices, expected) => {
  const forms = likelyForms(predictionOf([acid(pKa)]), { ...atPH(7.4), ...choices });
  expect(charges(forms)).toEqual(expected);
  // Shares are those at the pH itself.
  expect(forms.find(({ microstate }) => microstate.charge < 0).fraction).toBeCloseTo(
    1 / (1 + 10 ** (pKa - 7.4)),
    4,
  );
});

test("a window finds a form that peaks between its ends", () => {
  const molecule = predictionOf([acid(5), acid(6)]);
  expect(charges(likelyForms(molecule, { ...atPH(7.4), window: 5, minFraction: 0.5 }))).toEqual([-2, -1, 0]);
});

test("the uncertainty of a share is what its pKa's uncertainty makes it", () => {
  for (const molecule of [predictionOf([base(7)]), predictionOf([base(9)])]) {
    const [{ value, uncertainty }] = macroSteps(molecule);
    const share = (pKa) => 1 / (1 + 10 ** (7.4 - pKa));
    const expected = expect.closeTo((share(value + uncertainty) - share(value - uncertainty)) / 2, 3);
    expect(
      likelyForms(molecule, { ...atPH(7.4), minFraction: 0 }).map((form) => shareUncertainty(form)),
    ).toEqual([expected, expected]);
  }
  const [cation] = likelyForms(piperazine(), atPH(7.9));
  // Either nitrogen may hold its proton, which must not count as doubt about the form.
  const spread = 10 ** macroSteps(piperazine())[0].uncertainty;
  expect(shareUncertainty(cation)).toBeLessThan(((1 - cation.fraction) * spread) / 2);
});

test("the uncertainty of a share follows that of a corrected pKa", () => {
  const raw = predictionOf([base(7.4)]);
  const steps = [{ fromCharge: 1, fit: "MEASURED", uncertainty: 0.1, site: 0, isOfOneSite: true }];
  const corrected = raw.withEnergies(raw.record.energetics, { library: "own", version: "1", raw, steps });
  const [form] = likelyForms(corrected, atPH(7.4));
  expect(shareUncertainty(form)).toBeCloseTo(1 / (1 + 10 ** -0.1) - 0.5, 3);
});

test.each([
  [0.03, {}, [1]],
  [0.9, {}, [1]],
  [1.1, {}, [0]],
  [3, { keepTautomer: true }, [1]],
  [0.9, { minFraction: 0.5 }, [0, 1]],
  [0.03, { minFraction: 0.1, keepTautomer: true }, [1]],
])(
  "of a drawn tautomer %d log units worse, with %j, the moved hydrogens are in %j",
  (gap, choices, ranks) => {
    const ring = { sharing: "ring" };
    const molecule = predictionOf([acid(14 + gap, ring), base(14, ring)], () => 9);
    const chosen = likelyForms(molecule, { ...atPH(9.5), ...choices });
    const rivals = withRivals(chosen, choices);
    const isDrawn = ({ microstate }) => microstate.state[1] === 1;
    const comparisons = rivals.map((form) => ({ family: "", moves: Number(!isDrawn(form)) }));
    expect(favourDrawn(chosen, rivals, comparisons, choices).map((form) => Number(isDrawn(form)))).toEqual(
      ranks,
    );
  },
);

describe("through the library", () => {
  let protomer;
  beforeAll(async () => {
    await loadRDKit();
    protomer = await Protomer.open({ databaseUrl: await temporaryDatabase(), workers: 1 });
    cleanUpLater(() => protomer.close());
  });
  const canonical = (structure) => withMol(structure, (mol) => mol.get_smiles(), { removeHs: true });
  const mainForms = async (structures, options) =>
    (await protomer.protonate(structures, options)).map(({ forms }) => canonical(forms[0].smiles));

  test("a pose keeps a tautomer that is about as good, and any on request", async () => {
    const [first, second, lactim] = ["Cc1cc(CC)[nH]n1", "Cc1cc(CC)n[nH]1", "Oc1ncccn1"].map(canonical);
    const drawings = [first, second, "Cc1cc(O)nc(O)n1"].map(canonical);
    expect(await mainForms(drawings.map(poseOf))).toEqual([
      first,
      second,
      canonical("Cc1cc(=O)[nH]c(=O)[nH]1"),
    ]);
    expect(new Set(await mainForms([first, second])).size).toBe(1);
    const all = [...drawings, lactim];
    expect(await mainForms(all, { keepTautomer: true, pH: 5.5 })).toEqual(all);
    expect(await mainForms([poseOf("NCC(=O)O")], { keepTautomer: true })).toEqual(["[NH3+]CC(=O)[O-]"]);
  });

  test("each form of a window has its own title, and an amine's isomers share its population", async () => {
    const output = join(temporaryFolder(), "forms.sdf");
    await protomer.writeForms(["CCN(C)CCC amine\nCC(=O)O acid\n"], output, { window: 1, addHydrogens: true });
    const records = readFileSync(output, "utf8").split("$$$$\n").slice(0, -1);
    expect(records.map((record) => record.split("\n")[0])).toEqual(["amine_1", "amine_2", "acid"]);
    expect(records.map((record) => canonical(record))).toEqual([
      "CCC[N@@H+](C)CC",
      "CCC[N@H+](C)CC",
      "CC(=O)[O-]",
    ]);
    expect(records.map((record) => record.match(/ H {3}/g).length)).toEqual([16, 16, 3]);
    expect(Number(/<protomer_population>\n(.*)/.exec(records[0])[1])).toBeCloseTo(0.5, 1);
  });

  test("hydrogens are refused for a format that cannot hold them", async () => {
    const output = join(temporaryFolder(), "forms.smi");
    await expect(protomer.writeForms(["CCN\n"], output, { addHydrogens: true })).rejects.toThrow(/SDF/);
  });
});
