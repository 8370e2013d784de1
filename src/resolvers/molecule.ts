import { Ctx, Float, Int, Resolver, Root } from "type-graphql";
import { AQUEOUS_RANGE } from "../equilibrium/active-sites.js";
import { MAX_SITES_FOR_ALL, MICROSTATES_PER_CHARGE } from "../prediction/limits.js";
import {
  allTransitions,
  ladder,
  listMicrostates,
  microstatesReaching,
  transitionsAmong,
} from "../prediction/views/listings.js";
import { macroPKas } from "../prediction/views/macro-step.js";
import type { Prediction } from "../prediction/views/prediction.js";
import { Computed, Limit, MinFraction, Optional } from "../schema/described.js";
import { LadderStepType, MacroPKaType, MicrostateType, TransitionType } from "../schema/microstate.js";
import { MoleculeType } from "../schema/molecule.js";
import type { Context } from "./context.js";

const LISTED_FRACTION = 0.001;
const LISTED_MICROSTATES = 256;

const Min = () =>
  Optional("min", () => Float, AQUEOUS_RANGE.min, "The lowest macro-pKa to give. None lies below -2.");
const Max = () =>
  Optional("max", () => Float, AQUEOUS_RANGE.max, "The highest macro-pKa to give. None lies above 16.");

@Resolver(() => MoleculeType)
export class MoleculeResolver {
  @Computed(() => [MacroPKaType], "Ascending.")
  macroPKas(@Root() molecule: Prediction, @Min() min: number, @Max() max: number) {
    return macroPKas(molecule, { min, max });
  }

  @Computed(
    () => [MicrostateType],
    "Every microstate that matters between pH 0 and 14, from the highest charge down and the most populated " +
      `first. At most ${MICROSTATES_PER_CHARGE} of one charge are listed; sums and fractions count them all.`,
  )
  microstates(
    @Root() molecule: Prediction,
    @MinFraction(LISTED_FRACTION) minFraction: number,
    @Limit(LISTED_MICROSTATES) limit: number,
    @Ctx() context: Context,
  ) {
    return context.analysed(molecule, () => listMicrostates(molecule, { minFraction, limit }));
  }

  @Computed(() => Int, "How many `microstates` would list without its limit.")
  microstateCount(
    @Root() molecule: Prediction,
    @MinFraction(LISTED_FRACTION) minFraction: number,
    @Ctx() context: Context,
  ) {
    return context.analysed(molecule, () => microstatesReaching(molecule, minFraction).length);
  }

  @Computed(() => [TransitionType], "The transitions among `microstates`, with equivalent ones given once.")
  transitions(
    @Root() molecule: Prediction,
    @MinFraction(LISTED_FRACTION) minFraction: number,
    @Limit(LISTED_MICROSTATES) limit: number,
    @Optional(
      "all",
      () => Boolean,
      false,
      `Instead give all N·2^(N-1) transitions of the N \`sites\`, rare and equivalent ones too. N may be up to ${MAX_SITES_FOR_ALL}.`,
    )
    all: boolean,
    @Ctx() context: Context,
  ) {
    if (all) return allTransitions(molecule);
    return context.analysed(molecule, () =>
      transitionsAmong(listMicrostates(molecule, { minFraction, limit })),
    );
  }

  @Computed(
    () => [LadderStepType],
    "The main microstate of each charge and the steps between them, from the highest charge down.",
  )
  ladder(@Root() molecule: Prediction, @Min() min: number, @Max() max: number, @Ctx() context: Context) {
    return context.analysed(molecule, () => ladder(molecule, { min, max }));
  }
}
