import { GraphQLISODateTime, Float, Int, registerEnumType } from "type-graphql";
import { Matching } from "../evaluation/matching.js";
import { Method } from "../evaluation/method.js";
import { RowStatus } from "../evaluation/rows.js";
import { Property, Type } from "./described.js";
import { MeasuredPropertyType } from "./measurement.js";

const RMSE = "Root mean square error.";
const MAE = "Mean absolute error.";
const BIAS = "Mean of predicted minus measured.";
const R2 =
  "Coefficient of determination; negative when worse than guessing the mean. Null if the measured values are all equal.";

registerEnumType(RowStatus, {
  name: "ValueStatus",
  description: "Whether a value found a partner.",
  valuesConfig: {
    MATCHED: { description: "A measurement and its prediction." },
    UNMATCHED: { description: "A measurement with no prediction to pair it with." },
    SURPLUS: { description: "A prediction from 2 to 12 that no measurement took." },
  },
});

@Type("Interval", "The middle 90% of 1,000 bootstrap samples of the molecules.")
class IntervalType {
  @Property(() => Float, "The 5th percentile.") low!: number;
  @Property(() => Float, "The 95th percentile.") high!: number;
}

@Type("ScoreIntervals", "How far the scores could move with another sample of such molecules.")
class IntervalsType {
  @Property(() => IntervalType, RMSE) rmse!: IntervalType;
  @Property(() => IntervalType, MAE) mae!: IntervalType;
  @Property(() => IntervalType, BIAS) bias!: IntervalType;
  @Property(() => IntervalType, R2, true) r2?: IntervalType;
}

@Type("ErrorShares", "Fractions of the matched values, by the size of their error.")
class SharesType {
  @Property(() => Float, "At most 1 unit.") within1!: number;
  @Property(() => Float, "At most 2 units.") within2!: number;
  @Property(() => Float, "At most 3 units.") within3!: number;
  @Property(() => Float, "More than 3 units.") beyond3!: number;
}

@Type("Coverage", "Fractions of the matched values whose error is within the stated uncertainty.")
class CoverageType {
  @Property(() => Float, "Within one standard deviation; ideally 0.68.") withinOneSigma!: number;
  @Property(() => Float, "Within two; ideally 0.95.") withinTwoSigma!: number;
}

@Type("GroupScores", "The scores of one group of matched values.")
class GroupScoresType {
  @Property(() => String, "What they have in common.") group!: string;
  @Property(() => Int, "How many there are.") count!: number;
  @Property(() => Float, RMSE) rmse!: number;
  @Property(() => Float, MAE) mae!: number;
  @Property(() => Float, BIAS) bias!: number;
  @Property(() => Float, R2, true) r2?: number;
}

@Type("EvaluatedValue", "A measured value, a predicted value, or a pair.")
class ValueType {
  @Property(() => RowStatus, "Which of those it is.") status!: RowStatus;
  @Property(() => Float, "The mean of the rows at `positions`.", true) measured?: number;
  @Property(() => Float, "The predicted value.", true) predicted?: number;
  @Property(() => Float, "Predicted minus measured.", true) error?: number;
  @Property(() => Float, "One standard deviation, if the method states it.", true) uncertainty?: number;
  @Property(
    () => Int,
    "Net charge before the proton leaves: the prediction's, or else the measurement's.",
    true,
  )
  fromCharge?: number;
  @Property(() => Float, "Of a logD.", true) pH?: number;
  @Property(() => Float, "In °C, if the measurement gave it.", true) temperature?: number;
  @Property(() => Float, "In mol/L, if the measurement gave it.", true) ionicStrength?: number;
  @Property(() => String, '"acid" or "base".', true) kind?: string;
  @Property(() => String, "The group that is predicted to give most of the proton.", true) siteType?: string;
  @Property(() => Boolean, "As `MacroPKa.isComplex`.", true) isComplex?: boolean;
  @Property(() => Matching, "The rule that made this pair.", true) matchedBy?: Matching;
  @Property(() => [Int], "As `ExcludedRow.position`, for each input row behind `measured`.")
  positions!: number[];
}

@Type("EvaluatedMolecule", "One parent molecule with its measured and predicted values.")
class EvaluatedMoleculeType {
  @Property(() => String, "The first name given to it; empty if there was none.") name!: string;
  @Property(() => String, "Of the parent.") inchiKey!: string;
  @Property(() => String, "Of the parent.") smiles!: string;
  @Property(() => Boolean, "Whether the method's training data held its skeleton.") wasTrainedOn!: boolean;
  @Property(() => [ValueType], "Its measurements, ascending; then its surplus predictions.")
  values!: ValueType[];
}

@Type("ExcludedRow", "An input row that was not scored.")
class ExclusionType {
  @Property(() => Int, "Its place in a list, counting from 0; its line in a file; or its id in a library.")
  position!: number;
  @Property(() => String, "Empty if it had none.") name!: string;
  @Property(
    () => String,
    "UNREADABLE, BAD_STRUCTURE, BAD_VALUE, BAD_STEP, BAD_ATOM, BAD_CONDITIONS, NO_PREDICTION, OUTLIER or NOT_USED.",
  )
  reason!: string;
  @Property(() => String, "The cause, in words.") message!: string;
}

@Type(
  "Evaluation",
  "Predictions scored against measurements. submitted = count + unmatched + merged + outliers.",
)
export class EvaluationType {
  @Property(() => MeasuredPropertyType, "What was measured.") property!: string;
  @Property(() => Method, "What was scored.") method!: Method;
  @Property(() => Matching, "How pKa values were paired. Each value's `matchedBy` shows any exception.")
  matching!: Matching;
  @Property(() => Int, "Measurements given.") submitted!: number;
  @Property(() => Int, "Pairs of a measured and a predicted value. The scores are over these.")
  count!: number;
  @Property(() => Int, "Measurements with no prediction to compare, including `failures`.")
  unmatched!: number;
  @Property(() => Int, "Duplicate measurements that were averaged into another.") merged!: number;
  @Property(() => Int, "Predictions from 2 to 12 that no measurement took.") surplus!: number;
  @Property(() => Int, "How many of the molecules the method was trained on. They flatter the scores.")
  trainedOn!: number;
  @Property(() => Float, RMSE) rmse!: number;
  @Property(() => Float, MAE) mae!: number;
  @Property(() => Float, BIAS) bias!: number;
  @Property(() => Float, R2, true) r2?: number;
  @Property(() => IntervalsType, "Seeded 90% bootstrap intervals.") intervals!: IntervalsType;
  @Property(() => SharesType, "Errors within 1, 2 and 3 units, and beyond.") shares!: SharesType;
  @Property(() => CoverageType, "Null for a method that states no uncertainty.", true)
  coverage?: CoverageType;
  @Property(() => [GroupScoresType], '"acid" and "base".') byKind!: GroupScoresType[];
  @Property(() => [GroupScoresType], "By predicted group; empty for a method with no sites.")
  bySiteType!: GroupScoresType[];
  @Property(() => [GroupScoresType], '"simple" and "complex"; empty for a method with no microstates.')
  byComplexity!: GroupScoresType[];
  @Property(() => [GroupScoresType], '"in training" and "not in training".') byTraining!: GroupScoresType[];
  @Property(() => [EvaluatedMoleculeType], "In the order of the input.") molecules!: EvaluatedMoleculeType[];
  @Property(() => [ExclusionType], "Rows that could not be used or predicted.") failures!: ExclusionType[];
  @Property(
    () => [ExclusionType],
    "Rows that disagree with other measurements of the same step, or that their library does not use.",
  )
  outliers!: ExclusionType[];
  @Property(() => [String], "A file's columns of pKa, logD or logP that were not read.")
  ignoredColumns!: string[];
  @Property(() => Int, "The size of a library of which only a sample was scored.", true) sampledFrom?: number;
  @Property(() => EvaluationType, "With a library: the same data, scored without correction.", true)
  uncorrected?: EvaluationType;
}

@Type("Dataset", "A public set of measurements that `protomer datasets pull` has stored.")
export class DatasetType {
  @Property(() => String, "For `EvaluationInput.dataset`.") name!: string;
  @Property(() => MeasuredPropertyType, "What it measures.") property!: string;
  @Property(() => Int, "Its number of measurements.") size!: number;
  @Property(() => String, "Who measured and curated it.") credit!: string;
  @Property(() => String, "The terms of its source.") licence!: string;
  @Property(() => [String], "The addresses of its files.") sources!: string[];
  @Property(() => GraphQLISODateTime, "When it was stored.") pulledAt!: Date;
}
