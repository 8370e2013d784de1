import { startApi } from "../support/api.js";
import { ADD } from "./support.js";

let api;
beforeAll(async () => (api = await startApi()));

const BODY = { temperature: 37, ionicStrength: 0.15 };
const AT_BODY = "at(temperature: 37, ionicStrength: 0.15)";
const VALUES = "macroPKas { value uncertainty }";
const structure = "CN(C)CCc1ccccc1";
const valueOf = ({ macroPKas }) => macroPKas.at(-1).value;

test("a value comes back at the conditions that it states, in either order of the two fields", async () => {
  await api.query(ADD, { library: "warm", measurements: [{ structure, pKa: 8.5, ...BODY }] });
  const { at, correction } = await api.molecule(
    structure,
    `${AT_BODY} { correction(library: "warm") { molecule { id ${VALUES} } } }
     correction(library: "warm") { molecule { ${VALUES} ${AT_BODY} { id ${VALUES} } } }`,
  );
  expect(valueOf(at.correction.molecule)).toBeCloseTo(8.5, 2);
  expect(correction.molecule.at).toEqual(at.correction.molecule);
  expect(valueOf(correction.molecule)).toBeGreaterThan(8.6);
});

test("values at two temperatures are not averaged as they stand", async () => {
  const molecule = await api.molecule(structure, `${VALUES} at(temperature: 60) { ${VALUES} }`);
  const measurements = [
    { structure, pKa: valueOf(molecule) + 0.3 },
    { structure, pKa: valueOf(molecule.at) + 0.3, temperature: 60 },
  ];
  await api.query(ADD, { library: "two", measurements });
  const { sites } = (await api.molecule(structure, 'correction(library: "two") { sites { raw corrected } }'))
    .correction;
  expect(sites[0].corrected - sites[0].raw).toBeCloseTo(0.3, 1);

  const { evaluate } = await api.query(
    `query ($input: EvaluationInput!) {
      evaluate(input: $input) { rmse failures { position reason } molecules { values { temperature } } } }`,
    { input: { measurements: [...measurements, { structure, pKa: 9, temperature: 310 }] } },
  );
  expect(evaluate).toEqual({
    rmse: expect.closeTo(0.3, 2),
    failures: [{ position: 2, reason: "BAD_CONDITIONS" }],
    molecules: [{ values: [{ temperature: null }, { temperature: 60 }] }],
  });
});

test("a file's conditions are stored and exported, and those out of range are refused", async () => {
  const source = `mutation ($file: MeasurementFile!) { importMeasurements(library: "file", file: $file, skipBadRows: true) {
    csv measurements { temperature ionicStrength } report { unchanged refused { message } } } }`;
  const send = async (text, defaults?) =>
    (await api.query(source, { file: { base64: btoa(text), ...defaults } })).importMeasurements;
  const { csv, measurements, report } = await send("smiles,pKa,temp\nCN,10.3,37\nCCN,10.6,\nCCCN,10,310\n", {
    ionicStrength: 0.15,
  });
  expect(measurements).toEqual([BODY, { ...BODY, temperature: null }]);
  expect(report.refused).toEqual([{ message: expect.stringContaining("temperature in °C") }]);
  expect((await send(csv)).report.unchanged).toBe(2);
});
