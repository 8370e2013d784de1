import { analyse } from "../../prediction/tasks/analyse.js";
import { correctionTasks } from "../../correction/tasks.js";
import {
  drawAsSent,
  drawGroupedSmiles,
  drawMolblock,
  drawSmiles,
  drawSvg,
} from "../../prediction/tasks/draw.js";
import { predictByForest } from "../../evaluation/tasks.js";
import { identify } from "../../prediction/tasks/identify.js";
import { identifyMeasurement } from "../../measurements/tasks.js";
import { predict } from "../../prediction/tasks/predict.js";
import { spectrumTasks } from "../../spectrum/tasks.js";

/**
 * Everything that a worker can do; `WorkerPool.run` takes its names and types from here. Outside a worker,
 * import only types from this folder.
 */
export const tasks = {
  identify,
  predict,
  analyse,
  drawSmiles,
  drawGroupedSmiles,
  drawMolblock,
  drawAsSent,
  drawSvg,
  identifyMeasurement,
  predictByForest,
  ...correctionTasks,
  ...spectrumTasks,
};
