import type { Energetics, RecordSummary } from "../record/record.js";
import { SiteSystem, type Analysis } from "../record/site-system.js";
import { summarise } from "../record/summary.js";
import { eachInput } from "../../workers/task.js";

export const analyse = eachInput(
  (input: { energetics: Energetics; withSummary: boolean }): Analysis & { summary?: RecordSummary } => {
    const system = new SiteSystem(input.energetics);
    const { macrostates, forms } = system;
    return { macrostates, forms, summary: input.withSummary ? summarise(system) : undefined };
  },
);
