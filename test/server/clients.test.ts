import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { packagePath } from "../../src/package-path.js";
import { temporaryServer } from "../support/server.js";

const run = promisify(execFile);
const { TRAINING_ENV } = process.env;

const codeOn = (page) =>
  Array.from(
    readFileSync(packagePath(page), "utf8").matchAll(/^```\w+\n(.*?)^```/gms),
    ([, code]) => code,
  ).join("\n");

let server;
beforeAll(async () => {
  server = await temporaryServer();
});

test("the example for Apollo Client sends one request, in which a bad structure fails alone", async () => {
  const code = codeOn("docs/apollo-client.md").replace("http://127.0.0.1:4000", server.url);
  const { stdout } = await run(process.execPath, ["--input-type=module", "--eval", code], {
    cwd: packagePath("."),
  });
  expect(stdout).toBe("NCC(=O)O\nINVALID_STRUCTURE\nOc1ccccc1\n");
  expect(await (await server.ask.send("/metrics")).text()).toMatch(
    /_count\{route="\/graphql",status="200"\} 1$/m,
  );
});

(TRAINING_ENV ? test : test.skip)("the client for pandas gives both of its tables", async () => {
  const checks = `
try:
    predict(compounds["smiles"], "netCharg")
except RuntimeError as error:
    print(json.dumps([json.loads(table.to_json(orient="index")), list(pkas["kind"].items()), str(error)]))`;
  const { stdout } = await run(join(TRAINING_ENV, "bin/python"), ["-c", codeOn("docs/python.md") + checks], {
    env: { PROTOMER_URL: server.url },
  });
  const [table, kinds, refusal] = JSON.parse(stdout.trim().split("\n").at(-1));
  expect(table).toMatchObject({
    aspirin: {
      "mostAcidic.value": expect.closeTo(3.5, 0),
      "mostBasic.value": null,
      blood: expect.closeTo(-1),
      error: null,
    },
    glycine: { inchiKey: "DHMQDGOQFOQNFH-UHFFFAOYSA-N" },
    missing: { inchiKey: null, error: expect.stringContaining("empty") },
    typo: { inchiKey: null, error: expect.any(String) },
  });
  expect(kinds).toEqual([
    ["aspirin", "ACID"],
    ["glycine", "ACID"],
    ["glycine", "BASE"],
  ]);
  expect(refusal).toContain('Did you mean "netCharge"');
});
