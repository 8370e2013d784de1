import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { packagePath } from "../../src/package-path.js";

export const PROTOMER = packagePath("dist/bundle/protomer.js");

interface RunOptions {
  env?: NodeJS.ProcessEnv;
  input?: string;
}

export async function runProgram(program: string, args: string[], { env, input }: RunOptions = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env } });
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { status: child.exitCode, stdout, stderr };
}

/** Runs the built command. The database is a parameter so that no test can touch the user's own. */
export function protomer(databaseUrl: string, args: string[], { env, input }: RunOptions = {}) {
  return runProgram(process.execPath, [PROTOMER, ...args], {
    env: { ...env, DATABASE_URL: databaseUrl },
    input,
  });
}
