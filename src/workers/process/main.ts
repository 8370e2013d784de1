import { readdirSync } from "node:fs";
import { constants, getPriority, setPriority } from "node:os";
import workerpool from "workerpool";
import { loadRDKit } from "../../chem/rdkit/rdkit.js";
import { taskNamed } from "./tasks.js";
import { outcomeOf, type TaskName } from "../task.js";

// Ctrl-C reaches the whole process group. The parent decides when its workers have finished.
process.on("SIGINT", () => {});

// With every core calculating, the server must still answer cached lookups at once. A larger step would let other
// programs starve the workers. On Linux a priority belongs to one thread, and V8's compiler has its own.
const priority = Math.min(getPriority() + 5, constants.priority.PRIORITY_LOW);
const threads = process.platform === "linux" ? readdirSync("/proc/self/task").map(Number) : [process.pid];
for (const thread of threads) setPriority(thread, priority);

workerpool.worker({
  async perform(name: TaskName, inputs: unknown[]) {
    const [, task] = await Promise.all([loadRDKit(), taskNamed(name)]);
    return (await task(inputs)).map(outcomeOf);
  },
});
