/** Textbook chemistry that any released network must reproduce. These check it; they do not measure its accuracy. */
import { existsSync, readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { packagePath } from "../../src/package-path.js";
import { startApi } from "../support/api.js";

const TOLERANCE = 0.8;
const RANGE = { min: 1.5, max: 12.5 };

let api;
beforeAll(async () => (api = await startApi()));

const valuesOf = async (smiles: string): Promise<number[]> =>
  (await api.molecule(smiles, "macroPKas(min: -2, max: 16) { value }")).macroPKas.map(({ value }) => value);

/** Each known value has its own prediction nearby, and no other prediction is in range. */
async function expectValues(smiles: string, known: number[]) {
  const left = await valuesOf(smiles);
  const missed = known.filter((value) => {
    const nearest = left.toSorted((a, b) => Math.abs(a - value) - Math.abs(b - value))[0];
    return !(Math.abs(nearest - value) <= TOLERANCE && left.splice(left.indexOf(nearest), 1));
  });
  const invented = left.filter((value) => value >= RANGE.min && value <= RANGE.max);
  expect({ missed, invented }).toEqual({ missed: [], invented: [] });
}

async function expectCharge(smiles: string, charge: number) {
  const { populations } = await api.molecule(smiles, "populations { microstate { charge } }");
  expect(populations[0].microstate.charge).toBe(charge);
}

test.each([
  ["alanine", "CC(N)C(=O)O", 0, [2.3, 9.7]],
  ["lysine", "NCCCCC(N)C(=O)O", 1, [2.2, 9.0, 10.5]],
  ["glutamic acid", "NC(CCC(=O)O)C(=O)O", -1, [2.2, 4.3, 9.7]],
  ["tetraglycine", "NCC(=O)NCC(=O)NCC(=O)NCC(=O)O", undefined, [3.2, 7.9]],
  ["ethylenediamine", "NCCN", 1, [6.9, 9.9]],
  ["succinic acid", "OC(=O)CCC(=O)O", -2, [4.2, 5.6]],
  ["4-nitrophenol", "Oc1ccc([N+](=O)[O-])cc1", undefined, [7.2]],
  ["benzimidazole", "c1ccc2[nH]cnc2c1", 0, [5.5, 12.7]],
  ["4-aminopyridine", "Nc1ccncc1", 1, [9.2]],
  ["adenine", "Nc1ncnc2[nH]cnc12", 0, [4.2, 9.8]],
  ["dimedone", "CC1(C)CC(=O)CC(=O)C1", -1, [5.2]],
  ["barbituric acid", "O=C1CC(=O)NC(=O)N1", -1, [4.0, 12.5]],
  ["phenylbutazone", "CCCCC1C(=O)N(c2ccccc2)N(c2ccccc2)C1=O", -1, [4.5]],
  ["amiloride", "NC(N)=NC(=O)c1nc(Cl)c(N)nc1N", 1, [8.7]],
  ["protriptyline", "CNCCCC1c2ccccc2C=Cc2ccccc21", 1, [10.7]],
  ["edaravone", "CC1=NN(c2ccccc2)C(=O)C1", -1, [1.3, 7.0]],
  ["diethyl malonate", "CCOC(=O)CC(=O)OCC", 0, [13]],
  ["nitromethane", "C[N+](=O)[O-]", 0, [10.2]],
  ["pralidoxime chloride", "C[n+]1ccccc1C=NO.[Cl-]", undefined, [7.9]],
  ["sulfamethoxazole", "Cc1cc(NS(=O)(=O)c2ccc(N)cc2)no1", -1, [1.8, 5.7]],
  ["dimethylacetamide", "CC(=O)N(C)C", 0, []],
  ["acetophenone", "CC(=O)c1ccccc1", 0, []],
  ["choline", "C[N+](C)(C)CCO", 1, []],
])("%s", async (_, smiles, charge, known) => {
  await expectValues(smiles, known);
  if (charge !== undefined) await expectCharge(smiles, charge);
});

test("neutral glycine is a zwitterion, with its isoelectric point near 6", async () => {
  const { populations, isoelectricPoint } = await api.molecule(
    "NCC(=O)O",
    "isoelectricPoint populations(pH: 6) { fraction microstate { smiles } }",
  );
  expect(populations[0].microstate.smiles).toBe("[NH3+]CC(=O)[O-]");
  expect(populations[0].fraction).toBeGreaterThan(0.99);
  expect(Math.abs(isoelectricPoint - 6)).toBeLessThan(0.4);
});

test.each([
  ["Oc1ccccn1", "O=c1cccc[nH]1"],
  ["OC(=O)c1cn(C2CC2)c2cc(N3CCNCC3)c(F)cc2c1=O", "O=C([O-])c1cn(C2CC2)c2cc(N3CC[NH2+]CC3)c(F)cc2c1=O"],
  ["CN(C)CCCN1c2ccccc2Sc2ccccc21", "C[NH+](C)CCCN1c2ccccc2Sc2ccccc21"],
])("the main form of %s at pH 7.4 is %s", async (smiles, form) => {
  const { dominantForm } = await api.molecule(smiles, "dominantForm { microstate { smiles } }");
  expect(dominantForm.microstate.smiles).toBe(form);
});

test("3-hydroxypyridine is complex: its neutral form and its zwitterion are both populated", async () => {
  const { macroPKas } = await api.molecule("Oc1cccnc1", "macroPKas { isComplex }");
  expect(macroPKas).toEqual([{ isComplex: true }, { isComplex: true }]);
});

test("4-aminoquinazoline takes its proton on ring N1", async () => {
  const { macroPKas } = await api.molecule(
    "n1cnc(N)c2ccccc12",
    "macroPKas { fromCharge site { atomIndex } }",
  );
  expect(macroPKas).toContainEqual({ fromCharge: 1, site: { atomIndex: 0 } });
});

test("maleic acid's steps lie much further apart than fumaric acid's", async () => {
  const gap = async (smiles: string) => (await valuesOf(smiles)).reduce((first, second) => second - first);
  expect(await gap("OC(=O)/C=C\\C(=O)O")).toBeGreaterThan((await gap("OC(=O)/C=C/C(=O)O")) + 1.5);
});

const casesFile = packagePath("../shared/cases.tsv");
const cases = existsSync(casesFile)
  ? parse(readFileSync(casesFile), { columns: true, delimiter: "\t", quote: false, relax_column_count: true })
  : [];

for (const { name, smiles, "charge_at_pH_7.4": charge, "pKa_from_1.5_to_12.5": values } of cases) {
  if (!values && !charge) continue;
  test(`case file: ${name}`, async () => {
    if (values) await expectValues(smiles, values === "none" ? [] : values.split(" ").map(Number));
    if (charge) await expectCharge(smiles, Number(charge));
  });
}
