// The other features through HTTP, each at its usual size and at ten times that.
import { batchesOf } from "../support/client.js";
import { chooser } from "../support/molecules.js";
import { figure, predict } from "../support/rows.js";
import { Sandbox } from "../support/sandbox.js";
import { cpuSeconds, milliseconds, quantile } from "../support/usage.js";

/** @import { Client } from "../support/client.js" */
/** @import { Line, Row } from "../support/rows.js" */

/** @param {number} pid @param {() => Promise<unknown>} work */
async function cpuMilliseconds(pid, work) {
  const before = cpuSeconds(pid);
  await work();
  return 1000 * (cpuSeconds(pid) - before);
}

/**
 * @param {number} pid @param {string} work with # for the size
 * @param {number} usual @param {(size: number) => Promise<unknown>} perform
 * @returns {Promise<Line>}
 */
async function atTwoSizes(pid, work, usual, perform) {
  const small = await cpuMilliseconds(pid, () => perform(usual));
  const large = await cpuMilliseconds(pid, () => perform(10 * usual));
  return [
    work.replace("#", `${figure(usual)} and ${figure(10 * usual)}`),
    `${figure(small)} and ${figure(large)} CPU-ms`,
  ];
}

/** Made-up values, a little off the predicted ones. @param {Client} client @param {string[]} molecules */
async function measurementsOf(client, molecules) {
  const { below } = chooser(1);
  const rows = [];
  for (const all of batchesOf(molecules, 1000)) {
    for (const { smiles, macroPKas } of await predict(client, all, "smiles macroPKas { value fromCharge }")) {
      const { value, fromCharge } = macroPKas[0] ?? {};
      if (value) rows.push({ structure: smiles, pKa: value + below(100) / 100, fromCharge });
    }
  }
  return rows;
}

/** @type {Row} */
export function pictures({ molecules }) {
  return Sandbox.use("sqlite", async (sandbox) => {
    const { client, pid } = await sandbox.serve();
    const curves = "curves { pH netCharge microstates { fractions } }";
    await predict(client, molecules.slice(0, 500), "inchiKey");
    await predict(client, molecules.slice(400, 500), `svg ${curves}`);
    return [
      await atTwoSizes(pid, "Curves of # cached molecules", 25, (size) =>
        predict(client, molecules.slice(size, 2 * size), curves),
      ),
      await atTwoSizes(pid, "SVG of # cached molecules", 25, (size) =>
        predict(client, molecules.slice(size, 2 * size), "svg"),
      ),
    ];
  });
}

/** @type {Row} */
export async function libraries({ molecules }) {
  const rows = await Sandbox.use("sqlite", async (sandbox) =>
    measurementsOf((await sandbox.serve()).client, molecules.slice(0, 7000)),
  );
  /** Those of different sizes share no molecule. @param {number} size @param {number} usual */
  const some = (size, usual) => {
    const taken = size === usual ? rows.slice(-size) : rows.slice(0, size);
    if (rows.length < 11 * usual) throw new Error("Too few of the molecules have a pKa.");
    return taken;
  };
  return Sandbox.use("sqlite", async (sandbox) => {
    const { client, pid } = await sandbox.serve();
    const others = molecules.slice(-500);
    await predict(client, others, "inchiKey");
    const evaluation = await atTwoSizes(pid, "Evaluation of # new molecules", 200, (size) =>
      client.query("query ($all: [MeasurementInput!]) { evaluate(input: { measurements: $all }) { rmse } }", {
        all: some(size, 200),
      }),
    );
    const imports = await atTwoSizes(pid, "Import of # measurements from CSV", 400, (size) => {
      const lines = some(size, 400).map(({ structure, pKa }) => `${structure},${pKa}`);
      const file = { name: "measured.csv", base64: btoa(["smiles,pKa", ...lines].join("\n")) };
      const mutation = `mutation ($file: MeasurementFile!) { importMeasurements(library: "${size}", file: $file) { size } }`;
      return client.query(mutation, { file });
    });
    /** @param {number} library @param {string[]} all */
    const correct = (library, all) =>
      predict(client, all, `correction(library: "${library}") { molecule { macroPKas { value } } }`);
    const lines = [
      evaluation,
      imports,
      await atTwoSizes(pid, "First correction by a library of #", 400, (size) =>
        correct(size, others.slice(0, 1)),
      ),
      await atTwoSizes(pid, "Correction of # cached molecules, by the larger", 25, (size) =>
        correct(4000, others.slice(size, 2 * size)),
      ),
    ];
    const times = [];
    for (const one of others) times.push(await milliseconds(() => correct(4000, [one])));
    const predicting = await cpuMilliseconds(pid, async () => {
      for (const all of batchesOf(molecules.slice(7000, 11_000), 1000)) await predict(client, all);
    });
    return [
      ...lines,
      ["Correction of one cached molecule", `median ${figure(quantile(times, 0.5))} ms`, "under 5 ms"],
      [
        "Prediction of 4,000 new molecules after that",
        `${figure(predicting)} CPU-ms`,
        "no less than the import",
      ],
    ];
  });
}
