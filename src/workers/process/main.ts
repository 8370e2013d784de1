import { readdirSync } from "node:fs";
import { constants, getPriority, setPriority } from "node:os";
import workerpool from "workerpool";
import { loadRDKit } from "../../chem/rdkit/rdkit.js";
import { tasks } from "./tasks.js";
import { outcomeOf, type Task } from "../task.js";

// Ctrl-C reaches the whole process group. The parent decides when its workers have finished.
process.on("SIGINT", () => {});

// With every core calculating, the server must still answer cached lookups at once. A larger step would let other
// programs starve the workers. On Linux a priority belongs to one thread, and V8's compiler has its own.
const priority = Math.min(getPriority() + 5, constants.priority.PRIORITY_LOW);
const threads = process.platform === "linux" ? readdirSync("/proc/self/task").map(Number) : [process.pid];
for (const thread of threads) setPriority(thread, priority);

let rdkit: Promise<unknown> | undefined;

workerpool.worker({
  async perform(name: keyof typeof tasks, inputs: unknown[]) {
    await (rdkit ??= loadRDKit());
    return (await (tasks[name] as Task<unknown, unknown>)(inputs)).map(outcomeOf);
  },
});
