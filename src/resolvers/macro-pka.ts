import { Ctx, Float, Resolver, Root } from "type-graphql";
import { type MacroStep, stepOf } from "../prediction/views/macro-step.js";
import type { Transition } from "../prediction/views/microstate.js";
import { Computed, Optional } from "../schema/described.js";
import { ContributionType, MacroPKaType, SiteShareType, TransitionType } from "../schema/microstate.js";
import type { Context } from "./context.js";

const MinShare = () => Optional("minShare", () => Float, 0.01, "Leave out smaller shares. From 0 to 1.");

@Resolver(() => MacroPKaType)
export class MacroPKaResolver {
  @Computed(
    () => [ContributionType],
    "The transitions between the likeliest microstates of its two charges, largest share first.",
  )
  contributions(@Root() step: MacroStep, @MinShare() minShare: number, @Ctx() context: Context) {
    return context.analysed(step.molecule, () => step.contributions(minShare));
  }

  @Computed(
    () => [SiteShareType],
    "Where the proton comes from, over all microstates, largest share first. All sum to 1.",
  )
  siteShares(@Root() step: MacroStep, @MinShare() minShare: number, @Ctx() context: Context) {
    return context.analysed(step.molecule, () => step.siteShares(minShare));
  }
}

@Resolver(() => TransitionType)
export class TransitionResolver {
  @Computed(
    () => MacroPKaType,
    "The step between the same two charges. Null when it is outside -2 to 16.",
    true,
  )
  macroPKa(@Root() transition: Transition) {
    return stepOf(transition);
  }
}
