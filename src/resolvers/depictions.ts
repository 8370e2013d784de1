import { Ctx, Resolver, Root } from "type-graphql";
import { checkPictureSize, type Picture, type Depicted, type SvgLabels } from "../prediction/depictions.js";
import type { Microstate } from "../prediction/views/microstate.js";
import type { Prediction } from "../prediction/views/prediction.js";
import { Computed } from "../schema/described.js";
import { MicrostateType } from "../schema/microstate.js";
import { MoleculeType } from "../schema/molecule.js";
import { Height, Labels, Width } from "../schema/picture.js";
import { type Context, loader } from "./context.js";

const loadSmiles = loader((states: readonly Microstate[], { services }) =>
  services.predictor.depictions.smiles(states),
);
const loadMolblock = loader((subjects: readonly Depicted[], { services }) =>
  services.predictor.depictions.molblocks(subjects),
);
const loadSvg = loader((pictures: readonly Picture[], { services }) =>
  services.predictor.depictions.svgs(pictures),
);

@Resolver(() => MoleculeType)
export class DepictionResolver {
  @Computed(
    () => String,
    "The parent, in the atom order and coordinates that were sent, without counter-ions.",
  )
  molblock(@Root() molecule: Prediction, @Ctx() context: Context) {
    return loadMolblock(context, molecule);
  }

  @Computed(() => String, "A picture of the parent, with each macro-pKa from 0 to 14 beside its site.")
  svg(
    @Root() subject: Prediction,
    @Width() width: number,
    @Height() height: number,
    @Labels() labels: SvgLabels,
    @Ctx() context: Context,
  ) {
    return draw({ subject, labels, width, height }, context);
  }
}

@Resolver(() => MicrostateType)
export class MicrostateDepictionResolver {
  @Computed(
    () => String,
    "The same text however the molecule was drawn, though RDKit may order it otherwise. Sent back, it gives the same molecule.",
  )
  smiles(@Root() microstate: Microstate, @Ctx() context: Context) {
    return microstate.storedSmiles ?? loadSmiles(context, microstate);
  }

  @Computed(
    () => String,
    "In the atom order and coordinates that were sent, without counter-ions. If hydrogens were drawn, added ones are too.",
  )
  molblock(@Root() microstate: Microstate, @Ctx() context: Context) {
    return loadMolblock(context, microstate);
  }

  @Computed(
    () => String,
    "A picture with each site's micro-pKa in this microstate, where it is from 0 to 14.",
  )
  svg(
    @Root() subject: Microstate,
    @Width() width: number,
    @Height() height: number,
    @Labels() labels: SvgLabels,
    @Ctx() context: Context,
  ) {
    return draw({ subject, labels, width, height }, context);
  }
}

/** Checks first, so that one bad size does not fail the pictures batched with it. */
function draw(picture: Picture, context: Context): Promise<string> {
  checkPictureSize(picture);
  return loadSvg(context, picture);
}
