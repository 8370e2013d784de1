// Installs the package outside the checkout, from `npm pack` and from the last commit, and uses it as a user would.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempDisposableSync, readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const checkout = join(import.meta.dirname, "..");
using scratch = mkdtempDisposableSync(join(tmpdir(), "protomer-install-"));
const ZWITTERION = "[NH3+]CC(=O)[O-]";

/** Both JavaScript and strict TypeScript. */
const PROGRAM = `import { Protomer } from "protomer";
await using protomer = await Protomer.open();
const [result] = await protomer.protonate(["NCC(=O)O"]);
console.log(result.error ? result.error.message : result.forms[0].smiles);
`;

execFileSync("npm", ["pack", "--loglevel=error", "--pack-destination", scratch.path], {
  cwd: checkout,
  stdio: "inherit",
});
await check("packed", join(scratch.path, readdirSync(scratch.path)[0]));
await check("git", `git+${pathToFileURL(checkout).href}`);

/**
 * @param {string} name
 * @param {string} source what `npm install` is given
 */
async function check(name, source) {
  const cwd = join(scratch.path, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), '{ "private": true, "type": "module" }');
  // Without this, ONNX Runtime's install script downloads GPU libraries that are never used.
  const env = {
    ...process.env,
    ONNXRUNTIME_NODE_INSTALL: "skip",
    DATABASE_URL: `file:${join(cwd, "new.db")}`,
  };
  /** @type {(program: string, ...args: string[]) => string} */
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

  run("npm", "install", "--no-audit", "--no-fund", "--loglevel=error", source);
  const protomer = join(cwd, "node_modules/.bin/protomer");
  assert.equal(
    JSON.parse(run(protomer, "predict", "NCC(=O)O", "-f", "jsonl")).dominantForm.smiles,
    ZWITTERION,
  );

  for (const file of ["program.js", "program.ts"]) writeFileSync(join(cwd, file), PROGRAM);
  assert.equal(run(process.execPath, "program.js").trim(), ZWITTERION);
  run(join(checkout, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "program.ts");

  const server = spawn(protomer, ["serve", "--port", "0"], {
    cwd,
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(server, "exit");
  try {
    await checkServer(server.stdout);
  } finally {
    server.kill();
    await exited;
  }
  console.log(`The ${name} install predicts, serves and can be imported.`);
}

/** @param {import("node:stream").Readable} output */
async function checkServer(output) {
  for await (const line of createInterface(output)) {
    const url = /ready at (\S+)/.exec(line)?.[1];
    if (!url) continue;
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({
        query: '{ molecule(structure: "CC(=O)O") { dominantForm { microstate { smiles } } } }',
      }),
    });
    assert.deepEqual(await response.json(), {
      data: { molecule: { dominantForm: { microstate: { smiles: "CC(=O)[O-]" } } } },
    });
    assert.match(await (await fetch(new URL("/", url))).text(), /<script/, "The workbench is missing.");
    return;
  }
  assert.fail("The server stopped before it was ready.");
}
