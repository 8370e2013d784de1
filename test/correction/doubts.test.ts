import { findSource } from "../../src/correction/open-corrector.js";
import { dataFromLibrary } from "../../src/evaluation/data.js";
import { LOCAL_TENANT } from "../../src/store/index.js";
import { startApi } from "../support/api.js";

let api;
beforeAll(async () => (api = await startApi()));

const ROW = "id problem notes { code message measurementIds } assignment { fromCharge by }";
const benzoic = (substituent) => `OC(=O)c1ccc(${substituent})cc1`;
const BENZOIC_ACIDS = [
  { structure: benzoic("Cl"), pKa: 3.98 },
  { structure: benzoic("OC"), pKa: 4.47 },
  { structure: benzoic("F"), pKa: 4.14 },
];

async function add(library, measurements) {
  const source = `mutation ($library: String!, $measurements: [MeasurementInput!]!) {
    addMeasurements(library: $library, measurements: $measurements) { measurements { ${ROW} } } }`;
  return (await api.query(source, { library, measurements })).addMeasurements.measurements;
}
const corrected = async (structure, library) =>
  (
    await api.molecule(
      structure,
      `correction(library: "${library}") {
        molecule { macroPKas { value uncertainty } transitions { uncertainty } }
        sites { fit raw corrected uncertainty explanation setAside { name } } }`,
    )
  ).correction;
const codesOf = ({ notes }) => notes.map(({ code }) => code);
const rawOf = async (structure) =>
  (await api.molecule(structure, "macroPKas(min: -2, max: 16) { value fromCharge uncertainty }")).macroPKas;

test("two parents with one InChIKey are two compounds", async () => {
  const isomers = ["C/C(N)=N/O", "C/C(N)=N\\O"];
  const measurements = [4, 6.5].map((pKa, n) => ({ structure: isomers[n], pKa, fromCharge: 1 }));
  const keys = await Promise.all(isomers.map((structure) => api.molecule(structure, "inchiKey")));
  expect(keys[0]).toEqual(keys[1]);
  expect(await add("oximes", measurements)).toMatchObject([{ problem: null }, { problem: null }]);
  for (const { structure, pKa } of measurements) {
    expect((await corrected(structure, "oximes")).molecule.macroPKas[0].value).toBeCloseTo(pKa, 2);
  }
  const source = "query ($input: EvaluationInput!) { evaluate(input: $input) { count } }";
  expect(await api.query(source, { input: { measurements } })).toEqual({ evaluate: { count: 2 } });
});

test.each([undefined, 1])(
  "a typo and its fix conflict, and neither is used (fromCharge %s)",
  async (fromCharge) => {
    const [library, row] = [`typo ${fromCharge}`, { structure: "CN(C)Cc1ccccc1", fromCharge, name: "amine" }];
    await add(library, [{ ...row, pKa: 6.2 }]);
    const [typo, fix] = await add(library, [{ ...row, pKa: 9.2 }]);
    expect(typo.problem).toContain(`6.2 conflicts with 9.2 (id ${fix.id})`);
    expect(fix.notes).toMatchObject([{ code: "CONFLICT", measurementIds: [typo.id] }]);
    expect((await corrected(row.structure, library)).sites).toMatchObject([
      { fit: "NONE", explanation: expect.stringContaining('9.2 for "amine" is not used: another value') },
    ]);

    const rows = await add(library, [{ ...row, pKa: 9.0 }]);
    expect(rows.map(({ problem }) => problem === null)).toEqual([false, true, true]);
    expect((await corrected(row.structure, library)).sites[0].corrected).toBeCloseTo(9.1, 5);
  },
);

test("an average is shown, and is less sure than one value", async () => {
  const structure = benzoic("C");
  await add("averaged", [{ structure, pKa: 4.73 }]);
  const alone = await corrected(structure, "averaged");
  const [first, second] = await add("averaged", [{ structure, pKa: 4.37 }]);
  expect(first.notes).toMatchObject([
    { code: "AVERAGED", message: `Averaged with 4.37 (id ${second.id}), to 4.55.` },
  ]);
  expect(alone.molecule).toMatchObject({
    macroPKas: [{ uncertainty: 0.1 }],
    transitions: [{ uncertainty: 0.1 }],
  });
  expect((await corrected(structure, "averaged")).molecule.macroPKas[0].uncertainty).toBeCloseTo(0.21, 2);
});

test.each([
  [43.7, 0, "outside the range"],
  [43.7, undefined, "fits no predicted step"],
  [12.4, 0, "no analogue does"],
])(
  "toluic acid at %s (fromCharge %s) is flagged, misleads no analogue, and is named",
  async (pKa, fromCharge, cause) => {
    const library = `far ${pKa} ${fromCharge}`;
    await add(library, BENZOIC_ACIDS);
    const [before] = (await corrected(benzoic("CC"), library)).sites;
    const rows = await add(library, [{ name: "toluic", structure: benzoic("C"), pKa, fromCharge }]);
    expect(rows.map(codesOf)).toEqual([[], [], [], ["FAR_FROM_PREDICTION"]]);
    const [after] = (await corrected(benzoic("CC"), library)).sites;
    expect(after).toMatchObject({
      fit: "SIMILAR",
      corrected: before.corrected,
      setAside: [{ name: "toluic" }],
    });
    expect(after.explanation).toMatch(new RegExp(`${pKa} for "toluic" is not used: .*${cause}`));
  },
);

test("a library's score leaves out the rows that it does not use", async () => {
  const rows = await add("scored", [...BENZOIC_ACIDS, { structure: benzoic("C"), pKa: 12.4 }]);
  const { evaluate, other } = await api.query(`{
    evaluate(input: { library: "scored" }) { submitted count rmse csv outliers { position reason } }
    other: evaluate(input: { library: "scored", method: NULL_MODEL }) { count uncorrected { count } } }`);
  expect(evaluate).toMatchObject({
    submitted: 4,
    count: 3,
    outliers: [{ position: rows[3].id, reason: "NOT_USED" }],
  });
  expect(evaluate.rmse).toBeLessThan(0.5);
  expect(evaluate.csv.match(/,(MATCHED|NOT_USED),/g)).toHaveLength(4);
  expect(other).toEqual({ count: 3, uncorrected: null });

  const sample = await dataFromLibrary(await findSource(api, LOCAL_TENANT, "scored"), 2);
  expect([sample.sampledFrom, sample.measurements.length + sample.unused.length]).toEqual([4, 2]);
});

describe("a series", () => {
  const SERIES = ["C", "CC", "CCC", "CCCC", "C(C)C", "CCCCC"].map((tail) => `OC(=O)c1ccc(O)c(${tail})c1`);
  /** Each value lies this share of the way from the acid's step to the phenol's. */
  const between = (shares) =>
    Promise.all(
      shares.map(async (share, n) => {
        const [acid, phenol] = (await rawOf(SERIES[n])).filter(({ fromCharge }) => fromCharge <= 0);
        return { structure: SERIES[n], pKa: acid.value + share * (phenol.value - acid.value) };
      }),
    );
  const stepsOf = (rows) => rows.map(({ assignment }) => assignment.fromCharge);

  test("takes one step, on every page of its listing", async () => {
    const rows = await add("series", await between([0.4, 0.45, 0.35, 0.42, 0.55, 0.6]));
    expect(stepsOf(rows)).toEqual([0, 0, 0, 0, 0, 0]);
    expect(rows[5].assignment.by).toBe("SERIES");
    const { library } = await api.query(`{ library(name: "series") { measurements(offset: 5) { ${ROW} } } }`);
    expect(library.measurements).toEqual(rows.slice(5));
  });

  test("follows the one member that states its step", async () => {
    const [first, ...others] = await between([0.45, 0.45, 0.4, 0.42]);
    expect(stepsOf(await add("stated", [{ ...first, fromCharge: -1 }, ...others]))).toEqual([-1, -1, -1, -1]);
  });

  test("leaves a value that fits the other step well", async () => {
    expect(stepsOf(await add("both", await between([0, 0.05, 0.1, 0, 0.95])))).toEqual([0, 0, 0, 0, -1]);
  });
});

test("a corrected value is less sure when its neighbours scatter, and a stranger keeps the network's", async () => {
  const analogues = ["C", "CC", "CCC", "CCCC"].map(benzoic);
  const uncertaintyWith = async (library, misses) => {
    const raw = await Promise.all(analogues.map(rawOf));
    await add(
      library,
      analogues.map((structure, n) => ({ structure, pKa: raw[n].at(-1).value + misses[n] })),
    );
    const { molecule, sites } = await corrected(benzoic("C(C)C"), library);
    expect(molecule.macroPKas[0].uncertainty).toBe(sites.at(-1).uncertainty);
    return sites.at(-1).uncertainty;
  };
  expect(await uncertaintyWith("rough", [2, -1, 1.5, -1])).toBeGreaterThan(
    await uncertaintyWith("smooth", [0, 0, 0, 0]),
  );
  expect((await corrected("CCS", "rough")).sites[0].uncertainty).toBe((await rawOf("CCS"))[0].uncertainty);
});
