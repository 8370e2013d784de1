import type { Task, TaskGroups, TaskName } from "../task.js";

/** Everything that a worker can do, the most used first. A group is loaded only if those before it lack a task. */
const GROUPS: { [Feature in keyof TaskGroups]: () => Promise<TaskGroups[Feature]> } = {
  prediction: async () => (await import("../../prediction/tasks/index.js")).predictionTasks,
  drawing: async () => (await import("../../prediction/tasks/draw.js")).drawingTasks,
  job: async () => (await import("../../jobs/tasks.js")).jobTasks,
  measurement: async () => (await import("../../measurements/tasks.js")).measurementTasks,
  correction: async () => (await import("../../correction/tasks.js")).correctionTasks,
  evaluation: async () => (await import("../../evaluation/tasks.js")).evaluationTasks,
  spectrum: async () => (await import("../../spectrum/tasks.js")).spectrumTasks,
};

const loaded = new Map<string, unknown>();

export async function taskNamed(name: TaskName): Promise<Task<unknown, unknown>> {
  for (const load of Object.values(GROUPS)) {
    if (loaded.has(name)) break;
    for (const entry of Object.entries(await load())) loaded.set(...entry);
  }
  return loaded.get(name) as Task<unknown, unknown>;
}
