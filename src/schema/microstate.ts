import { Float, Int, ObjectType } from "type-graphql";
import type { MacroStep } from "../prediction/views/macro-step.js";
import type { Microstate, Transition } from "../prediction/views/microstate.js";
import type { Prediction, Site } from "../prediction/views/prediction.js";
import type { SiteKind } from "../prediction/record/record.js";
import { Property, Type } from "./described.js";
import { MoleculeType, SiteKindType, SiteType } from "./molecule.js";

@Type(
  "Microstate",
  "One arrangement of protons. Arrangements that symmetry makes equivalent are one microstate.",
)
export class MicrostateType {
  // Not "id": clients normalise on that name, and would merge a microstate with its corrected self.
  @Property(
    () => String,
    "Names this microstate within its molecule and model version, without having it drawn.",
  )
  key!: string;

  @Property(() => Int, "Net charge.")
  charge!: number;

  @Property(() => Float, "How many equivalent arrangements it stands for. Its fractions include them all.")
  multiplicity!: number;

  @Property(() => Float, "Its part of the molecules that have its charge, which is the same at every pH.")
  shareOfCharge!: number;

  @Property(() => [SiteType], "Those of `Molecule.sites` that hold their proton.")
  protonatedSites!: Site[];

  @Property(() => [TransitionType], "Each distinct way to lose one proton.")
  deprotonations!: Transition[];

  @Property(() => [TransitionType], "Each distinct way to gain one proton.")
  protonations!: Transition[];

  @Property(() => MoleculeType, "The molecule that it is a form of.")
  molecule!: Prediction;
}

@Type("Transition", "The loss of one proton from one atom.")
export class TransitionType {
  @Property(() => MicrostateType, "Before.")
  protonated!: Microstate;

  @Property(() => MicrostateType, "After.")
  deprotonated!: Microstate;

  @Property(() => Int, "The atom that loses the proton, counted as in `Site.atomIndex`.")
  atomIndex!: number;

  @Property(() => String, "That atom's functional group.")
  group!: string;

  @Property(() => SiteType, "The site that loses the proton.")
  site!: Site;

  @Property(() => SiteKindType, "BASE when the group is positive before it loses the proton, or else ACID.")
  kind!: SiteKind;

  @Property(() => Float, "The pKa of this one site, with no statistical factor for sites equivalent to it.")
  microPKa!: number;

  @Property(() => Float, "One calibrated standard deviation.")
  uncertainty!: number;

  @Property(() => MoleculeType, "The molecule that it belongs to.")
  molecule!: Prediction;
}

/** What a macro-pKa has, whether it is asked for or stored by a job. */
@ObjectType({ simpleResolvers: true })
export abstract class PKaFields {
  @Property(() => Float, "The pKa.")
  value!: number;

  @Property(() => Float, "One calibrated standard deviation.")
  uncertainty!: number;

  @Property(() => Int, "Net charge before the proton leaves; toCharge is one less.")
  fromCharge!: number;

  @Property(() => Int, "Net charge after the proton has left.")
  toCharge!: number;

  @Property(() => SiteKindType, "Whether this is the pKa of an acid, or of a protonated base.")
  kind!: SiteKind;

  @Property(() => Boolean, "True when no microstate holds 90% of one of the two charges.")
  isComplex!: boolean;
}

@Type(
  "MacroPKa",
  "What a titration measures: the pH at which two neighbouring charges are equally populated.",
)
export class MacroPKaType extends PKaFields {
  @Property(() => SiteType, "The site to write the value beside. For a complex step, see `siteShares`.")
  site!: Site;

  @Property(() => MoleculeType, "The molecule that it belongs to.")
  molecule!: Prediction;
}

@Type("Contribution", "One transition's part in a macro-pKa.")
export class ContributionType {
  @Property(() => TransitionType, "The transition.")
  transition!: Transition;

  @Property(() => Float, "The product of its two microstates' `shareOfCharge`, scaled so that all sum to 1.")
  share!: number;
}

@Type("SiteShare", "One site's part in a macro-pKa.")
export class SiteShareType {
  @Property(() => SiteType, "The site.")
  site!: Site;

  @Property(
    () => Float,
    "How much of a proton it loses over the step. Negative if it gains from another site.",
  )
  share!: number;
}

@Type("LadderStep", "From the main microstate of one charge to the main microstate of the next.")
export class LadderStepType {
  @Property(() => MicrostateType, "The main microstate of the higher charge.")
  protonated!: Microstate;

  @Property(() => MicrostateType, "The main microstate of the lower charge.")
  deprotonated!: Microstate;

  @Property(() => Float, "The pKa between these two microstates alone. With a transition, its micro-pKa.")
  pKa!: number;

  @Property(() => TransitionType, "Null when other protons move as the one leaves.", true)
  transition?: Transition;

  @Property(() => MacroPKaType, "The step between the two charges over all their microstates.")
  macroPKa!: MacroStep;
}
