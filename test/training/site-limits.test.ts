import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { standardise } from "../../src/chem/parent/standardise.js";
import { siteLimit } from "../../training/labels/site-limits.js";

beforeAll(loadRDKit);

test.each([
  ["acetone", "CC(C)=O", "ketone C-H", "≥ 16"],
  ["2-indanone", "O=C1Cc2ccccc2C1", "ketone C-H", "≥ 12"],
  ["N-methylacetamide", "CC(=O)NC", "amide", "≥ 15"],
  ["trifluoroacetamide", "NC(=O)C(F)(F)F", "amide", undefined],
  ["acetanilide", "CC(=O)Nc1ccccc1", "amide", undefined],
  ["acetylacetone", "CC(=O)CC(C)=O", "conjugated carbonyl", "≤ -1"],
  ["acetylacetone", "CC(=O)CC(C)=O", "activated C-H", undefined],
  ["4-pyridone", "O=c1cc[nH]cc1", "conjugated carbonyl", undefined],
  ["an enaminone", "CC(=O)C=CN(C)C", "conjugated carbonyl", undefined],
  ["malonamide", "NC(=O)CC(N)=O", "activated C-H", "≥ 13"],
  ["diethyl malonate", "CCOC(=O)CC(=O)OCC", "activated C-H", "≥ 12.5"],
  ["ethyl acetoacetate", "CCOC(=O)CC(C)=O", "activated C-H", undefined],
  ["Meldrum's acid", "CC1(C)OC(=O)CC(=O)O1", "activated C-H", "≤ 5.5"],
  ["edaravone", "CC1=NN(c2ccccc2)C(=O)C1", "activated C-H", undefined],
  ["barbituric acid", "O=C1CC(=O)NC(=O)N1", "activated C-H", "≤ 5.5"],
  ["a sulfinyl acetamide", "CS(=O)CC(N)=O", "activated C-H", "≥ 15"],
])("%s (%s): the limit on its %s is %s", (_, smiles, group, expected) => {
  const { parent } = standardise(smiles);
  const site = parent.sites.find((each) => each.group === group);
  const limit = siteLimit(parent, site);
  expect(limit && `${limit.bound === 1 ? "≥" : "≤"} ${limit.pKa}`).toBe(expected);
});

test("of dimedone's two oxygens, only the carbonyl has a limit", () => {
  const { parent } = standardise("CC1(C)CC(=O)CC(=O)C1");
  const enols = parent.sites.filter(({ group }) => group === "enol");
  expect(Object.fromEntries(enols.map((site) => [site.kind, siteLimit(parent, site)]))).toEqual({
    acid: undefined,
    base: { pKa: -0.5, bound: -1 },
  });
});
