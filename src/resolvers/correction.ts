import { Arg, Ctx, Resolver, Root } from "type-graphql";
import { type Correction, openCorrector } from "../correction/open-corrector.js";
import type { Prediction } from "../prediction/views/prediction.js";
import { CorrectionType } from "../schema/correction.js";
import { Computed } from "../schema/described.js";
import { MoleculeType } from "../schema/molecule.js";
import { type Context, lazyLoader } from "./context.js";

type Loader = (molecule: Prediction) => Promise<Correction>;

/** Each request's loaders by library, so that all its molecules are corrected together. */
const loaders = new WeakMap<Context, Map<string, Loader>>();

function loaderOf(context: Context, library: string): Loader {
  const own = loaders.get(context) ?? new Map<string, Loader>();
  const loader =
    own.get(library) ??
    lazyLoader(async (molecules: readonly Prediction[]) =>
      (await openCorrector(context.services, context.tenantId, library)).correct(molecules),
    );
  loaders.set(context, own.set(library, loader));
  return loader;
}

@Resolver(() => MoleculeType)
export class CorrectionResolver {
  @Computed(() => CorrectionType, "This molecule again, corrected by the similar measurements of a library.")
  correction(
    @Root() molecule: Prediction,
    @Arg("library", () => String, { description: "One of your libraries, or else a pulled data set." })
    library: string,
    @Ctx() context: Context,
  ): Promise<Correction> {
    return loaderOf(context, library)(molecule);
  }
}
