import { analyse } from "./analyse.js";
import * as drawing from "./draw.js";
import { identify, identifyAndPredict } from "./identify.js";
import { predict } from "./predict.js";

export const predictionTasks = { identify, identifyAndPredict, predict, analyse, ...drawing };

declare module "../../workers/task.js" {
  interface TaskGroups {
    prediction: typeof predictionTasks;
  }
}
