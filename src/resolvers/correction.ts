import { Arg, Ctx, Resolver, Root } from "type-graphql";
import { explain, explainPartition } from "../correction/explain.js";
import type { PartitionCorrection } from "../correction/partition/measured-partitions.js";
import { type Correction, openCorrector, type SiteCorrection } from "../correction/open-corrector.js";
import type { Prediction } from "../prediction/views/prediction.js";
import { CorrectionType, SiteCorrectionType } from "../schema/correction.js";
import { Computed } from "../schema/described.js";
import { LipophilicityCorrectionType } from "../schema/lipophilicity-measurement.js";
import { MoleculeType } from "../schema/molecule.js";
import { type Context, loader } from "./context.js";

const loadCorrection = loader(async (molecules: readonly Prediction[], { services, tenantId }, library) =>
  (await openCorrector(services, tenantId, library)).correct(molecules),
);

@Resolver(() => MoleculeType)
export class CorrectionResolver {
  @Computed(() => CorrectionType, "This molecule again, corrected by the similar measurements of a library.")
  correction(
    @Root() molecule: Prediction,
    @Arg("library", () => String, { description: "One of your libraries, or else a pulled data set." })
    library: string,
    @Ctx() context: Context,
  ): Promise<Correction> {
    return loadCorrection(context, molecule, library);
  }
}

@Resolver(() => SiteCorrectionType)
export class SiteCorrectionResolver {
  @Computed(() => String, "Why this fit, and which similar measurements it left out, in words.")
  explanation(@Root() site: SiteCorrection): string {
    return explain(site);
  }
}

@Resolver(() => LipophilicityCorrectionType)
export class LipophilicityCorrectionResolver {
  @Computed(() => String, "Why this fit, in words.")
  explanation(@Root() correction: PartitionCorrection): string {
    return explainPartition(correction);
  }
}
