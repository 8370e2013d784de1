import * as fc from "fast-check";
import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { standardise } from "../../src/chem/parent/standardise.js";
import { predictSite } from "../../src/spectrum/model/predict.js";
import { spectrumSites } from "../../src/spectrum/model/sites.js";
import { spectrumOf } from "../../src/spectrum/model/spectrum.js";
import { asMember, chooseAnalogues, typesOf } from "../../training/spectrum/aibl-analogues.js";
import { virtualExamples } from "../../training/spectrum/aibl-augmentation.js";
import { bestBond, fitLine, leaveOneOutRmse } from "../../training/spectrum/aibl-line.js";
import { SERIES, seriesOf } from "../../training/spectrum/aibl-series.js";
import { fit } from "../../training/spectrum/fit.js";
import { locateSteps } from "../../training/spectrum/locate-steps.js";

const SEEDED = { seed: 6, numRuns: 20 };
beforeAll(loadRDKit);

const parentOf = (smiles) => standardise(smiles).parent;
const tenths = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((value) => value / 10);

test("the fit recovers planted effects, and so predicts a compound that it has not seen", async () => {
  const alcohol = (smiles) => spectrumSites(parentOf(smiles))[0];
  const sites = ["OCC", "OCCC", "OCCCC", "OCCF", "OCCCF", "OCCCCF", "OCCCl", "OCCCCl"].map(alcohol);
  const unseen = alcohol("OCCCCCl");
  const property = fc.property(tenths(-20, 20), tenths(-20, 20), (F, Cl) => {
    const planted = (site) =>
      spectrumOf(site).reduce((sum, { type, weight }) => sum + ({ F, Cl }[type] ?? 0) * weight, 16);
    const coefficients = fit(
      sites.map((site) => ({ site, ionised: [], pKa: planted(site) })),
      1e-9,
    );
    expect(predictSite(unseen, coefficients).pKa).toBeCloseTo(planted(unseen), 1);
  });
  await fc.assert(property, SEEDED);
});

test("imidazole's lower step goes to its base and its upper step to its acid", () => {
  const parent = parentOf("c1c[nH]cn1");
  const steps = locateSteps(parent, {
    pKa: [14, 14],
    coupling: [
      [0, 7],
      [7, 0],
    ],
  });
  expect(steps.map(({ site, kind, isClear }) => [parent.sites[site].kind, kind, isClear])).toEqual([
    ["acid", "acid", true],
    ["base", "base", true],
  ]);
});

describe("bond lengths", () => {
  const lengths = [1.2, 1.202, 1.205, 1.207, 1.21, 1.214];
  const unrelated = [1.52, 1.5, 1.53, 1.51, 1.53, 1.5];
  const membersOf = (values) =>
    values.map((pKa, index) => ({
      pKa,
      lengths: new Map([
        ["C-C", unrelated[index]],
        ["C=O", lengths[index]],
      ]),
    }));

  test("the bond that is linear in pKa is found, with its line", async () => {
    const property = fc.property(tenths(50, 500), (slope) => {
      const values = lengths.map((length) => 3 + slope * (length - 1.2));
      expect(bestBond(membersOf(values))).toBe("C=O");
      expect(leaveOneOutRmse(membersOf(values))).toBeCloseTo(0);
      expect(fitLine(lengths.map((length, index) => ({ length, pKa: values[index] })))(1.22)).toBeCloseTo(
        3 + slope * 0.02,
      );
    });
    await fc.assert(property, SEEDED);
  });

  test("values that follow no bond fail the limit of 0.7", () => {
    expect(leaveOneOutRmse(membersOf([5, 3, 3, 7, 4, 5]))).toBeGreaterThan(0.7);
  });

  test("labels come from training values alone, and do not reach far past them", () => {
    const measured = [...lengths, 1.208].map((length, index) => ({
      smiles: `m${index}`,
      length,
      pKa: index < 6 ? 3 + 200 * (length - 1.2) : 99,
    }));
    const series = { measured, virtual: [{ length: 1.205 }, { length: 1.25 }] };
    const training = measured.map(({ smiles }) => ({ parent: { smiles } }));
    expect(virtualExamples(series, training.slice(0, 6)).map(({ pKa }) => pKa)).toEqual([expect.closeTo(4)]);
    expect(virtualExamples(series, training.slice(0, 5))).toEqual([]);
  });
});

test.each([
  ["CC1(C)CC(=O)C=C(O)C1", "cyclic 1,3-diketones"],
  ["CC(=O)CC(=O)c1ccccc1", "open 1,3-diketones"],
  ["CC(=O)C1CCCCC1=O", undefined],
  ["O=C1CCC(O)=C1O", undefined],
  ["O=C1COC(=O)C1", "cyclic keto esters"],
  ["CCOC(=O)CC(C)=O", "open keto esters"],
  ["CC[N+](=O)[O-]", "nitroalkanes"],
  ["O=C1C=C(O)C(=O)c2ccccc21", undefined],
  ["CC(=O)CC(=S)NC", undefined],
])("%s is in the series %s", (smiles, name) => {
  expect(spectrumSites(parentOf(smiles)).flatMap((site) => seriesOf(site)?.name ?? [])).toEqual(
    name ? [name] : [],
  );
});

test("every template makes members of its series", () => {
  for (const { name, templates } of SERIES) {
    for (const template of templates)
      expect([template, asMember(parentOf(template.replace("*", "C")), name)]).toEqual([
        template,
        expect.any(Object),
      ]);
  }
});

test("each analogue brings a new type, and none is an excluded molecule", () => {
  const series = SERIES.find(({ name }) => name === "nitroalkanes");
  const known = new Set(typesOf(asMember(parentOf("CCC[N+](=O)[O-]"), series.name).site));
  const chosen = chooseAnalogues(series, new Set(known), ({ smiles }) => smiles.includes("Cl"));
  expect(chosen.length).toBeGreaterThan(20);
  for (const { parent, site } of chosen) {
    const before = known.size;
    typesOf(site).forEach((type) => known.add(type));
    expect(known.size).toBeGreaterThan(before);
    expect(parent.smiles).not.toContain("Cl");
  }
});
