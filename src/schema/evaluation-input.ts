import { Field, InputType, Int, registerEnumType } from "type-graphql";
import { Matching } from "../evaluation/matching.js";
import { Method } from "../evaluation/method.js";
import type { MeasuredProperty } from "../measurements/partition.js";
import { LipophilicityInput } from "./lipophilicity-measurement.js";
import { Property } from "./described.js";
import { MeasuredPropertyType, MeasurementFileInput, MeasurementInput } from "./measurement.js";

/** About ten seconds of one worker, if every molecule is new. */
export const MAX_INLINE_MEASUREMENTS = 2000;

registerEnumType(Matching, {
  name: "Matching",
  description: "How a molecule's predicted values are paired with its measured ones.",
  valuesConfig: {
    CHARGE_STEP: { description: "The value for the same change of charge, however far away it is." },
    ORDER_PRESERVING: {
      description: "The pairing with least total absolute error that keeps both lists in order.",
    },
    FIRST: { description: "One pair per molecule: on each side, the value nearest to 7." },
  },
});

registerEnumType(Method, {
  name: "Method",
  description: "What makes the predictions.",
  valuesConfig: {
    GNN: { description: "The graph neural network that answers every other query." },
    RANDOM_FOREST: {
      description: "The fingerprint baseline of Baltruschat and Czodrowski: one value per molecule.",
    },
    DISTANCE_SPECTRUM: { description: "The explainable model behind `carbonAcids`: a sum over atoms." },
    NULL_MODEL: { description: "Always 7." },
  },
});

@InputType("EvaluationInput", {
  description: "Exactly one of dataset, measurements, lipophilicity and file, or else a library alone.",
})
export class EvaluationInput {
  @Property(
    () => String,
    '"example", or a set that `protomer datasets pull` has stored, such as "novartis".',
    true,
  )
  dataset?: string | null;

  @Property(
    () => [MeasurementInput],
    `At most ${MAX_INLINE_MEASUREMENTS}. The command line takes larger files.`,
    true,
  )
  measurements?: MeasurementInput[] | null;

  @Property(() => [LipophilicityInput], "As `measurements`, for logD and logP.", true)
  lipophilicity?: LipophilicityInput[] | null;

  @Property(
    () => MeasuredPropertyType,
    "What to score. By default the first of pKa, logD and logP that the data has.",
    true,
  )
  property?: MeasuredProperty | null;

  @Property(() => MeasurementFileInput, `With at most ${MAX_INLINE_MEASUREMENTS} values.`, true)
  file?: MeasurementFileInput | null;

  @Property(
    () => String,
    "Corrects each prediction by this library, less its measurements of that molecule. Alone, it scores " +
      `the rows that the library uses, or a sample of ${MAX_INLINE_MEASUREMENTS}: GNN by leave-one-out, and ` +
      "any other method uncorrected.",
    true,
  )
  library?: string | null;

  @Property(
    () => Matching,
    "By default CHARGE_STEP for measurements that have a step, and ORDER_PRESERVING for the rest.",
    true,
  )
  matching?: Matching | null;

  @Field(() => Method, { description: "What to score.", nullable: true, defaultValue: Method.GNN })
  method?: Method | null;

  @Property(() => Int, "For the bootstrap intervals; 1 by default.", true)
  seed?: number | null;
}
