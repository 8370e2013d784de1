import { findLayout, type Layout, type LayoutOptions } from "../formats/recognise.js";
import { FileError } from "../formats/record.js";
import { eachInput } from "../workers/task.js";

export const jobTasks = {
  /** The layout of a file with these first lines, or why it cannot be read. */
  findLayout: eachInput(({ head, options }: { head: string[]; options: LayoutOptions }): Layout | string => {
    try {
      return findLayout(head, options);
    } catch (error) {
      if (error instanceof FileError) return error.message;
      throw error;
    }
  }),
};

declare module "../workers/task.js" {
  interface TaskGroups {
    job: typeof jobTasks;
  }
}
