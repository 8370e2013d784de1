import { useQuery } from "@tanstack/react-query";
import { request } from "../api/client.js";
import type { VariablesOf } from "../api/graphql.js";
import { stemOf } from "../format.js";
import type { Property } from "../libraries/property.js";
import { EvaluationQuery } from "./operations.js";

type Input = VariablesOf<typeof EvaluationQuery>["input"];

export const METHODS = {
  GNN: "Network",
  RANDOM_FOREST: "Random forest",
  DISTANCE_SPECTRUM: "Distance spectrum",
  NULL_MODEL: "Always 7",
};
export type Method = keyof typeof METHODS;
export const labelOf = (method: Method): string => METHODS[method];

/** A file stays in the page, and goes with each request. Its id stands for its bytes in the cache's keys. */
export interface Upload {
  id: number;
  file: NonNullable<Input["file"]>;
}

/** The measurements to score against. `library` corrects the network's predictions of them. */
export type Source = { library?: string; property?: Property } & (
  { dataset: string } | { upload: Upload } | { measuredIn: string }
);

export function titleOf(source: Source): string {
  if ("upload" in source) return stemOf(source.upload.file.name ?? "");
  return "dataset" in source ? source.dataset : source.measuredIn;
}

export function inputFor(source: Source, method: Method): Input {
  const { property } = source;
  if ("measuredIn" in source) return { library: source.measuredIn, method, property };
  const library = (method === "GNN" && source.library) || undefined;
  return {
    ...("dataset" in source ? { dataset: source.dataset } : { file: source.upload.file }),
    library,
    method,
    property,
  };
}

export function useEvaluation(source: Source, method: Method, enabled = true) {
  const input = inputFor(source, method);
  return useQuery({
    queryKey: ["Evaluation", { ...input, file: "upload" in source && source.upload.id }],
    queryFn: async ({ signal }) => (await request(EvaluationQuery, { input }, signal)).evaluate,
    enabled,
  });
}
