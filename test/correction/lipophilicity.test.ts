import { startApi } from "../support/api.js";
import { ADD } from "./support.js";

let api;
beforeAll(async () => (api = await startApi()));

const benzoic = (substituent) => `OC(=O)c1ccc(${substituent})cc1`;
const SERIES = ["CC", "CCC", "CCCC", "C(C)C", "CCCCC"].map(benzoic);
const ANALOGUE = benzoic("CC(C)C");
const VALUES = "logP { value } logD { value uncertainty } acidic: logD(pH: 2) { value }";
const ROWS = "lipophilicity { id property value pH raw problem notes { code } }";
const ADD_LOG_D = `mutation ($library: String!, $measurements: [LipophilicityInput!]!) {
  addLipophilicity(library: $library, measurements: $measurements) { ${ROWS} } }`;

const add = async (library, measurements) =>
  (await api.query(ADD_LOG_D, { library, measurements })).addLipophilicity.lipophilicity;
async function addShifted(library, structures, miss) {
  const molecules = await Promise.all(structures.map((structure) => api.molecule(structure, VALUES)));
  return add(
    library,
    structures.map((structure, n) => ({ structure, logD: molecules[n].logD.value + miss })),
  );
}
async function correct(structure, library) {
  const { correction, ...raw } = await api.molecule(
    structure,
    `${VALUES} correction(library: "${library}") { molecule { ${VALUES} }
      lipophilicity { fit shift explanation neighbours { weight readings { measured raw } } } }`,
  );
  return { raw, corrected: correction.molecule, ...correction.lipophilicity };
}

beforeAll(() => addShifted("series", SERIES, 1));

test("a series moves an analogue's whole curve, as its neighbours explain, and leaves a stranger alone", async () => {
  const { raw, corrected, fit, shift, neighbours } = await correct(ANALOGUE, "series");
  expect(fit).toBe("SIMILAR");
  expect(shift).toBeGreaterThan(0.5);
  expect(shift).toBeLessThan(1.2);
  for (const field of ["logP", "logD", "acidic"])
    expect(corrected[field].value - raw[field].value).toBeCloseTo(shift, 2);
  const explained = neighbours.reduce(
    (sum, { weight, readings: [each] }) => sum + weight * (each.measured - each.raw),
    0,
  );
  expect(explained).toBeCloseTo(shift, 3);
  expect(corrected.logD.uncertainty).toBeLessThan(raw.logD.uncertainty);

  const stranger = await correct("CN1CCOCC1", "series");
  expect(stranger).toMatchObject({ fit: "NONE", corrected: stranger.raw });
});

test("a measured value comes back, also beside a pKa that moves the curve", async () => {
  const structure = benzoic("C");
  await add("both", [{ structure, logD: 0.5 }]);
  expect((await correct(structure, "both")).corrected.logD).toEqual({
    value: expect.closeTo(0.5, 2),
    uncertainty: expect.closeTo(0.1, 1),
  });
  await api.query(ADD, { library: "both", measurements: [{ structure, pKa: 6 }] });
  expect((await correct(structure, "both")).corrected.logD.value).toBeCloseTo(0.5, 2);
  await add("acidic", [{ structure, logD: 3, pH: 2 }]);
  expect((await correct(structure, "acidic")).corrected.acidic.value).toBeCloseTo(3, 2);
});

test("a zwitterion's logP is that of its forms of net charge 0", async () => {
  await add("glycine", [{ structure: "NCC(=O)O", logP: -3.2 }]);
  expect((await correct("NCC(=O)O", "glycine")).corrected.logD.value).toBeCloseTo(-3.2, 1);
});

test("repeats at one pH conflict or are averaged, and another pH is another value", async () => {
  const structure = benzoic("F");
  const values = [{ logD: -1 }, { logD: 1 }, { logD: 2, pH: 2 }, { logD: 2.2, pH: 2 }, { logP: 2.1 }];
  const rows = await add(
    "repeats",
    values.map((value) => ({ structure, ...value })),
  );
  const codes = rows.map(({ notes }) =>
    notes.map(({ code }) => code).filter((code) => code !== "FAR_FROM_PREDICTION"),
  );
  expect(codes).toEqual([["CONFLICT"], ["CONFLICT"], ["AVERAGED"], ["AVERAGED"], []]);
});

test.each([
  [{ structure: "CCO", logD: 31 }, "A logD lies between"],
  [{ structure: "CCO", logD: 1, pH: 74 }, "A pH lies between"],
  [{ structure: "CCO", logD: 1, logP: 1 }, "Give either logD"],
  [{ structure: "C[N+](C)(C)C", logP: -3 }, "A permanent ion has no logP"],
])("%j is refused", async (row, message) => {
  expect((await api.request(ADD_LOG_D, { library: "bad", measurements: [row] })).errors[0].message).toContain(
    message,
  );
});

test("a file's logD values join its pKa values, and an export holds both", async () => {
  const source = `mutation ($file: MeasurementFile!) { importMeasurements(library: "file", file: $file) {
    size csv measurements { pKa } ${ROWS} report { updated unchanged ignoredColumns skipped { name } } } }`;
  const send = async (text, property?) =>
    (await api.query(source, { file: { base64: btoa(text), property } })).importMeasurements;
  const text = "smiles,pKa,logD7.4,logD (pH 2)\nOC(=O)c1ccccc1,4.2,-1.1,1.87\n";
  expect((await send(text)).report.ignoredColumns).toEqual(["logD7.4", "logD (pH 2)"]);
  const { csv, ...library } = await send(text, "LOG_D");
  expect(library).toMatchObject({
    size: 3,
    measurements: [{ pKa: 4.2 }],
    lipophilicity: [{ pH: 7.4 }, { pH: 2 }],
  });
  expect((await send(csv.replace(",-1.1,", ",-1.2,"))).report).toMatchObject({
    updated: 1,
    unchanged: 2,
    skipped: [],
  });
});

test("logD is scored, by leave-one-out too", async () => {
  const { own, given } = await api.query(`{
    own: evaluate(input: { library: "series" }) { property count rmse uncorrected { rmse } svg }
    given: evaluate(input: { lipophilicity: [
      { structure: "CCO", logP: -0.31 }, { structure: "OCC", logP: -0.29 }, { structure: "C1C", logP: 1 }] }) {
      property submitted count merged failures { position } molecules { values { measured } } } }`);
  expect(own).toMatchObject({ property: "LOG_D", count: 5, uncorrected: { rmse: expect.closeTo(1, 2) } });
  expect(own.rmse).toBeLessThan(0.5);
  expect(own.svg).toContain("Measured logD");
  expect(given).toEqual({
    property: "LOG_P",
    submitted: 3,
    count: 1,
    merged: 1,
    failures: [{ position: 2 }],
    molecules: [{ values: [{ measured: expect.closeTo(-0.3, 5) }] }],
  });
});
