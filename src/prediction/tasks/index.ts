import { analyse } from "./analyse.js";
import { identifyParents, identifyAndPredict } from "./identify.js";
import { predict } from "./predict.js";

export const predictionTasks = {
  identify: identifyParents,
  identifyAndPredict: identifyAndPredict("all"),
  predictUncached: identifyAndPredict("parent"),
  predictUnkeyed: identifyAndPredict("none"),
  predict,
  analyse,
};

declare module "../../workers/task.js" {
  interface TaskGroups {
    prediction: typeof predictionTasks;
  }
}
