import { Arg, Ctx, Query, Resolver, Root } from "type-graphql";
import { findSource, openCorrector } from "../correction/open-corrector.js";
import { rowsAsCsv } from "../evaluation/csv.js";
import { dataFromDataset, dataFromLibrary } from "../evaluation/data.js";
import { evaluate, type Evaluation, type EvaluationData, evaluationSvg } from "../evaluation/evaluate.js";
import { Method } from "../evaluation/method.js";
import { findPublicSet } from "../evaluation/public-sets.js";
import { preferredProperty } from "../measurements/partition.js";
import { RequestError } from "../errors.js";
import { Computed } from "../schema/described.js";
import { EvaluationInput, MAX_INLINE_MEASUREMENTS } from "../schema/evaluation-input.js";
import { DatasetType, EvaluationType } from "../schema/evaluation.js";
import type { Context } from "./context.js";
import { partitionsFrom } from "./lipophilicity-input.js";
import { dataFromUpload } from "./measurement-upload.js";

function checkSize(count: number): void {
  if (count <= MAX_INLINE_MEASUREMENTS) return;
  throw new RequestError(
    "LIMIT_EXCEEDED",
    `An evaluation takes at most ${MAX_INLINE_MEASUREMENTS} measurements, and this one has ${count}. \`protomer evaluate\` takes more.`,
    { limit: MAX_INLINE_MEASUREMENTS },
  );
}

async function dataOf(input: EvaluationInput, { services, tenantId }: Context): Promise<EvaluationData> {
  const { dataset, measurements, lipophilicity, file, library } = input;
  const property = input.property ?? undefined;
  if ([dataset, measurements, lipophilicity, file].filter((each) => each != null).length <= 1) {
    if (dataset != null) return dataFromDataset(services.store.datasets, dataset);
    if (file) return dataFromUpload(file, { maxRows: MAX_INLINE_MEASUREMENTS, property });
    if (measurements) {
      checkSize(measurements.length);
      return { measurements: measurements.map((row, position) => ({ ...row, position })) };
    }
    if (lipophilicity) {
      checkSize(lipophilicity.length);
      return { measurements: partitionsFrom(lipophilicity) };
    }
    if (library != null) {
      return dataFromLibrary(
        await findSource(services, tenantId, library),
        MAX_INLINE_MEASUREMENTS,
        property,
      );
    }
  }
  throw new RequestError(
    "BAD_USER_INPUT",
    "Give exactly one of dataset, measurements, lipophilicity and file, or else a library alone.",
  );
}

@Resolver(() => EvaluationType)
export class EvaluationResolver {
  @Query(() => EvaluationType, {
    description: "Scores a method against measured values. It is an error if no value at all can be matched.",
  })
  async evaluate(
    @Arg("input", () => EvaluationInput, { description: "The data, and how to score it." })
    input: EvaluationInput,
    @Ctx() context: Context,
  ): Promise<Evaluation> {
    const { services, tenantId } = context;
    const data = await dataOf(input, context);
    const [method, library] = [input.method ?? Method.GNN, input.library];
    const isCorrected =
      library != null &&
      (method === Method.GNN ||
        (input.dataset ?? input.measurements ?? input.lipophilicity ?? input.file) != null);
    const options = {
      method,
      property: input.file?.property ?? input.property ?? undefined,
      matching: input.matching ?? undefined,
      seed: input.seed ?? undefined,
      corrector: isCorrected ? await openCorrector(services, tenantId, library) : undefined,
    };
    return evaluate(data, options, { predictor: services.predictor, tenantId });
  }

  @Query(() => [DatasetType], { description: "The public data sets that are stored here." })
  async datasets(@Ctx() { services }: Context): Promise<DatasetType[]> {
    return (await services.store.datasets.list()).map((stored) => {
      return { ...stored, property: preferredProperty([findPublicSet(stored.name) ?? {}]) };
    });
  }

  @Computed(() => String, "A row for each value, and one for each input row that was left out.")
  csv(@Root() evaluation: Evaluation): string {
    return rowsAsCsv(evaluation);
  }

  @Computed(() => String, "A plot of predicted against measured, with lines at ±1.")
  svg(@Root() evaluation: Evaluation): string {
    return evaluationSvg(evaluation);
  }
}
