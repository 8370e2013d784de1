// Seeded damage to valid structures and requests. Each must get a result or a refusal.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inLanes } from "../support/client.js";
import { chooser } from "../support/molecules.js";
import { familyOf } from "../support/usage.js";

/** @import { Client } from "../support/client.js" */
/** @typedef {ReturnType<typeof chooser>} Chooser */

const SMILES = [
  ...["N[C@@H](Cc1c[nH]cn1)C(=O)O", "CC(=O)[O-].[Na+]", "C/C=C/C(=O)O", "Oc1ccccn1", "CN(C)C(=N)NC(=N)N.Cl"],
  ...["OP(=O)(O)OCC[N+](C)(C)C", "[O-][N+](=O)c1ccc(O)cc1", "CS(=O)(=O)Nc1nn[nH]n1", "[2H]OC(=O)[13CH3]"],
  ...["O=C1CC(=O)NC(=O)N1", "C[S@@](=O)CCN |&1:1|", "OB(O)c1ccsc1", "C%10CC%10N", "OC1=C(O)C(=O)C1=O"],
];
const STRUCTURE_PIECES = [
  ..."CNOSPFBIHcnos()[]=#+-@/\\.%*:$|~0129 \t\n\0é\ud800",
  ...[
    "Cl",
    "[H]",
    "[H+]",
    "[N+]",
    "[O-]",
    "[nH]",
    "[n+]",
    "[C-]",
    "[Fe]",
    "[Na+]",
    "[Se]",
    "->",
    "999",
    "NaN",
    "M  END",
  ],
];
const REQUEST_PIECES = [
  ...'{}()[]:,"$@!.#\\ -0a\n\0',
  "...",
  "null",
  "true",
  "1e999",
  "__typename",
  "\\u0000",
  "\\ud800",
];
const ODD_VALUES = [
  null,
  true,
  "",
  "\0",
  "\ud800",
  "x".repeat(300),
  0,
  -1,
  1.5,
  2 ** 31,
  1e308,
  [],
  [null],
  {},
];
const FIELDS = `inchiKey netCharge isoelectricPoint macroPKas { value } populations { microstate { smiles } }`;
const PREDICT = `query ($all: [String!]!) { molecules(structures: $all) { error { code } molecule { ${FIELDS} } } }`;
const STRUCTURES_PER_REQUEST = 50;
const FAULT = /"code":"(INTERNAL_SERVER_ERROR|PREDICTION_FAILED|TIMEOUT)"/;

/** @param {string} text @param {string[]} pieces @param {Chooser} chooser */
function damaged(text, pieces, { below, pick }) {
  for (let edits = 1 + below(2); edits > 0; edits--) {
    const at = below(text.length + 1);
    const inserted = pick(["", pick(pieces), pick(pieces), text.substr(below(text.length), 1 + below(8))]);
    text = text.slice(0, at) + inserted + text.slice(at + below(3));
  }
  return text;
}

/** The same JSON with one part damaged or replaced. @param {unknown} value @param {Chooser} choose @returns {unknown} */
function withOddPart(value, choose) {
  const keys = value && typeof value === "object" ? Object.keys(value) : [];
  if (keys.length === 0 || choose.below(8) === 0) {
    return typeof value === "string" && choose.below(2)
      ? damaged(value, STRUCTURE_PIECES, choose)
      : choose.pick(ODD_VALUES);
  }
  const [copy, key] = [/** @type {Record<string, unknown>} */ (structuredClone(value)), choose.pick(keys)];
  return Object.assign(copy, { [key]: withOddPart(copy[key], choose) });
}

/** Every kind of request, as [query, variables]. @param {string} job @returns {[string, object][]} */
function validRequests(job) {
  const row = { structure: "CCCN", pKa: 10.5, fromCharge: 1, atomIndex: 3, name: "a" };
  const file = { base64: btoa("smiles,pKa\nCCN,10.7\n"), name: "a.csv", valueColumn: "pKa" };
  const [s, l] = ["NCC(=O)O", "soak"];
  return [
    [
      "query ($s: String!, $p: Float, $f: Float) { molecule(structure: $s) { netCharge(pH: $p) populations(pH: $p, minFraction: $f) { fraction } } }",
      { s, p: 7, f: 0.1 },
    ],
    [
      "query ($s: String!, $a: Float, $b: Float, $n: Int) { molecule(structure: $s) { ...f ladder(min: $a, max: $b) { pKa } transitions(limit: $n) { microPKa } } } fragment f on Molecule { macroPKas(min: $a) { value } }",
      { s, a: 0, b: 14, n: 5 },
    ],
    [
      "query ($s: String!, $w: Int, $d: Float) { molecule(structure: $s) { svg(width: $w, labels: PKA) molblock curves(step: $d) { pH } } }",
      { s, w: 200, d: 2 },
    ],
    [
      "query ($k: [String!]!, $i: Boolean!) { a: moleculesByInchiKey(inchiKeys: $k) @include(if: $i) { smiles } model { version } }",
      { k: ["DHMQDGOQFOQNFH-UHFFFAOYSA-N"], i: true },
    ],
    [
      "query ($s: String!, $l: String!) { molecule(structure: $s) { correction(library: $l) { molecule { netCharge } } } }",
      { s, l: "fixed" },
    ],
    [
      "query ($l: String!, $n: Int, $o: Int) { library(name: $l) { measurements(limit: $n, offset: $o) { pKa } } }",
      { l, n: 2, o: 0 },
    ],
    [
      "query ($i: EvaluationInput!) { evaluate(input: $i) { rmse } }",
      { i: { measurements: [row], matching: "FIRST", seed: 1 } },
    ],
    [
      "query ($j: ID!, $n: Int, $o: Int) { job(id: $j) { results(limit: $n, offset: $o) { name } } jobs(limit: $n, offset: $o) { done } }",
      { j: job, n: 1, o: 0 },
    ],
    [
      "mutation ($l: String!, $m: [MeasurementInput!]!) { addMeasurements(library: $l, measurements: $m) { size } }",
      { l, m: [row] },
    ],
    [
      "mutation ($l: String!, $f: MeasurementFile!) { importMeasurements(library: $l, file: $f) { size } }",
      { l, f: file },
    ],
    [
      "mutation ($l: String!, $i: Int!, $m: MeasurementInput!) { updateMeasurement(library: $l, id: $i, measurement: $m) { size } }",
      { l, i: 1, m: row },
    ],
    [
      "mutation ($l: String!, $i: [Int!]!, $n: String!) { deleteMeasurements(library: $l, ids: $i) { size } renameLibrary(name: $l, newName: $n) { size } deleteLibrary(name: $n) { size } }",
      { l, i: [1], n: "old" },
    ],
    [
      "mutation ($s: [String!]!, $n: String, $p: Float, $j: ID!) { submitJob(structures: $s, name: $n, pH: $p) { id } cancelJob(id: $j) { done } }",
      { s: [s], n: "a", p: 7, j: job },
    ],
  ];
}

/** @param {Client} client @param {string} path @param {string} body */
async function send(client, path, body) {
  const answer = await client.send(path, body);
  // Jobs are submitted faster than they run, so some are rightly refused.
  const isSound = (answer.status < 500 || answer.body.includes('"OVERLOADED"')) && !FAULT.test(answer.body);
  return { ...answer, isSound };
}

/** @param {Client} client @param {number} count @param {string[]} faults */
async function damageStructures(client, count, faults) {
  const drawn = await client.query(
    "query ($all: [String!]!) { molecules(structures: $all) { molecule { molblock } } }",
    { all: SMILES.slice(0, 5) },
  );
  const molblocks = drawn.molecules.map(
    (/** @type {{ molecule: { molblock: string } }} */ { molecule }) => molecule.molblock,
  );
  const seeds = [
    ...SMILES,
    ...molblocks,
    readFileSync(new URL("glycine-v3000.mol", import.meta.url), "utf8"),
  ];
  const choose = chooser(3);
  let predicted = 0;
  /** @param {string[]} all */
  const predict = (all) => send(client, "/graphql", JSON.stringify({ query: PREDICT, variables: { all } }));
  await inLanes(Array(count / STRUCTURES_PER_REQUEST).keys(), 2, async () => {
    const all = Array.from({ length: STRUCTURES_PER_REQUEST }, () =>
      damaged(choose.pick(seeds), STRUCTURE_PIECES, choose),
    );
    const { body, isSound } = await predict(all);
    predicted += body.split('"error":null').length - 1;
    if (isSound && !body.includes('"errors"')) return;
    const before = faults.length;
    for (const structure of all) {
      const alone = await predict([structure]);
      if (!alone.isSound || alone.body.includes('"errors"'))
        faults.push(`${JSON.stringify(structure)} → ${alone.body}`);
    }
    if (faults.length === before) faults.push(`${JSON.stringify(all)} → ${body}`);
  });
  return predicted;
}

/** @param {Client} client @param {number} count @param {string[]} faults */
async function damageRequests(client, count, faults) {
  // Ids count on across a tenant's libraries, and the requests name the first of "soak".
  for (const library of ["soak", "fixed"]) {
    await client.query(
      `mutation { addMeasurements(library: "${library}", measurements: [{ structure: "CCN", pKa: 10.7 }]) { size } }`,
    );
  }
  const valid = validRequests(await client.upload(["CCN"]));
  for (const [query, variables] of valid.toSorted(
    ([a], [b]) => Number(b.includes("addM")) - Number(a.includes("addM")),
  )) {
    await client.query(query, variables);
  }
  const choose = chooser(4);
  const [path, table] = [
    "/jobs?name=a.csv&pH=7&format=csv&structureColumn=smiles&encoding=utf-8",
    'id,smiles\n"a",CCN\n',
  ];
  let answered = 0;
  await inLanes(Array(count).keys(), 4, async () => {
    const [query, variables] = choose.pick(valid);
    /** @type {(() => [string, string])[]} */
    const ways = [
      () => ["/graphql", JSON.stringify({ query: damaged(query, REQUEST_PIECES, choose), variables })],
      () => ["/graphql", JSON.stringify({ query, variables: withOddPart(variables, choose) })],
      () => ["/graphql", damaged(JSON.stringify({ query, variables }), REQUEST_PIECES, choose)],
    ];
    const upload = () => [
      `/jobs?${damaged(path.slice(6), [..."&=%+0a", "%00", "%ff"], choose)}`,
      damaged(table, REQUEST_PIECES, choose),
    ];
    const [target, body] = (choose.below(50) === 0 ? upload : choose.pick(ways))();
    const answer = await send(client, target, body);
    if (!answer.body.includes('"errors"')) answered++;
    if (!answer.isSound) faults.push(`${target} ${body} → ${answer.body}`);
  });
  return answered;
}

/** Half are structures and half are requests. @param {import("../support/sandbox.js").Sandbox} sandbox @param {number} count */
export async function mutations(sandbox, count) {
  const { client, pid, stop, log } = await sandbox.serve({ PROTOMER_WORKERS: "1" });
  const processes = familyOf(pid);
  /** @type {string[]} */
  const faults = [];
  const predicted = await damageStructures(client, count / 2, faults);
  const answered = await damageRequests(client, count / 2, faults);
  assert.ok(faults.length === 0, `${faults.length} faults:\n${faults.slice(0, 40).join("\n")}`);
  assert.deepEqual(familyOf(pid), processes, "a worker was replaced");
  assert.equal((await stop())[0], 0, "the exit code");
  assert.deepEqual((await log).match(/.*"level":"(error|warn)".*/g), null);
  return `${count / 2} structures (${predicted} predicted) and ${count / 2} requests (${answered} answered); the rest refused, with no fault`;
}
