import { Ctx, Resolver, Root } from "type-graphql";
import { checkPictureSize } from "../prediction/depictions.js";
import type { Prediction } from "../prediction/views/prediction.js";
import { type SpectrumPrediction, carbonAcids, ionisableSites } from "../spectrum/view.js";
import type { SpectrumSvgInput } from "../spectrum/tasks.js";
import { Computed } from "../schema/described.js";
import { Height, Width } from "../schema/picture.js";
import { MoleculeType } from "../schema/molecule.js";
import { SpectrumSiteType } from "../schema/spectrum.js";
import { type Context, loader } from "./context.js";

const loadSpectrum = loader((parents: readonly string[], { services }) =>
  services.predictor.pool.run("predictSpectrum", parents),
);
const loadSvg = loader((pictures: readonly SpectrumSvgInput[], { services }) =>
  services.predictor.pool.run("drawSpectrum", pictures),
);

@Resolver(() => MoleculeType)
class MoleculeSpectrumResolver {
  @Computed(
    () => [SpectrumSiteType],
    "A second opinion on each site, that can be read atom by atom. Ascending.",
  )
  async distanceSpectrum(@Root() molecule: Prediction, @Ctx() context: Context) {
    return ionisableSites(molecule, await loadSpectrum(context, molecule.smiles));
  }

  @Computed(
    () => [SpectrumSiteType],
    "Every activated C-H by the distance-spectrum model, the most acidic first, including those far above 14.",
  )
  async carbonAcids(@Root() molecule: Prediction, @Ctx() context: Context) {
    return carbonAcids(molecule, await loadSpectrum(context, molecule.smiles));
  }
}

@Resolver(() => SpectrumSiteType)
class SpectrumSiteResolver {
  @Computed(
    () => String,
    "A picture with each atom's contribution: red lowers the pKa and blue raises it. `?` marks a value out of domain.",
  )
  svg(
    @Root() site: SpectrumPrediction,
    @Width() width: number,
    @Height() height: number,
    @Ctx() context: Context,
  ) {
    const size = { width, height };
    checkPictureSize(size);
    return loadSvg(context, { smiles: site.molecule.smiles, site: site.position, size });
  }
}

export const spectrumResolvers = [MoleculeSpectrumResolver, SpectrumSiteResolver] as const;
