import { readFileSync } from "node:fs";
import { Protomer } from "../src/index.js";
import { packagePath } from "../src/package-path.js";
import { PROTOMER, runProgram } from "./support/command.js";
import { temporaryDatabase } from "./support/databases.js";

const { engines } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));
const oldest = Number(engines.node.replace(">=", ""));
const older = `${oldest - 1}.9.0`;
const refusal = `Protomer needs Node.js ${oldest} or later, and this is ${older}.`;

test("on an older Node than the package asks for, the command says so", async () => {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions, "node", { value: "${older}" })`;
  expect(await runProgram(process.execPath, ["--import", pretend, PROTOMER, "--version"])).toEqual({
    status: 2,
    stdout: "",
    stderr: `error: ${refusal}\n`,
  });
});

test("so does the library", async () => {
  const databaseUrl = await temporaryDatabase();
  // Each test file has its own copy of `process`.
  Object.defineProperty(process, "versions", { value: { ...process.versions, node: older } });
  await expect(Protomer.open({ databaseUrl })).rejects.toThrow(refusal);
});
