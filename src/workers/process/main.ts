import { readdirSync } from "node:fs";
import { flushCompileCache } from "node:module";
import { constants, getPriority, setPriority } from "node:os";
import workerpool from "workerpool";
import { loadRDKit } from "../../chem/rdkit/rdkit.js";
import { taskNamed } from "./tasks.js";
import { outcomeOf, type TaskName } from "../task.js";
import { tuneEngine } from "../tune-engine.js";

tuneEngine("worker");

// Ctrl-C reaches the whole process group. The parent decides when its workers have finished.
process.on("SIGINT", () => {});

// With every core calculating, the server must still answer cached lookups at once. A larger step would let other
// programs starve the workers. On Linux a priority belongs to one thread, and V8's compiler has its own.
const priority = Math.min(getPriority() + 5, constants.priority.PRIORITY_LOW);
const threads = process.platform === "linux" ? readdirSync("/proc/self/task").map(Number) : [process.pid];
for (const thread of threads) setPriority(thread, priority);

const performed = new Set<TaskName>();

async function perform(name: TaskName, inputs: unknown[]) {
  const [, task] = await Promise.all([loadRDKit(), taskNamed(name)]);
  const results = await task(inputs);
  // Node writes that cache on exit, and a worker is killed.
  if (!performed.has(name)) flushCompileCache();
  performed.add(name);
  return results.map(outcomeOf);
}

if (process.send) workerpool.worker({ perform });
// Run by hand, it shows what keeps a worker from starting.
else console.log(await perform("predict", [{ smiles: "NCC(=O)O" }]));
