import { correctionTasks } from "../../correction/tasks.js";
import { evaluationTasks } from "../../evaluation/tasks.js";
import { measurementTasks } from "../../measurements/tasks.js";
import { predictionTasks } from "../../prediction/tasks/index.js";
import { spectrumTasks } from "../../spectrum/tasks.js";
import type { TaskName } from "../task.js";

/** Everything that a worker can do. */
export const tasks: Record<TaskName, unknown> = {
  ...predictionTasks,
  ...measurementTasks,
  ...correctionTasks,
  ...evaluationTasks,
  ...spectrumTasks,
};
