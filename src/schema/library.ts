import { Float, GraphQLISODateTime, ID, Int, registerEnumType } from "type-graphql";
import { AssignedBy } from "../correction/assign.js";
import { NoteCode } from "../correction/notes.js";
import { Expectation } from "../store/libraries.js";
import { Property, Type } from "./described.js";
import { MeasuredPropertyType } from "./measurement.js";
import { SiteKindType } from "./molecule.js";

registerEnumType(AssignedBy, {
  name: "AssignedBy",
  description: "What decided which step a measurement belongs to.",
  valuesConfig: {
    CHARGE_STEP: { description: "It, or a repeat of it, gave `fromCharge`." },
    ATOM: { description: "It, or a repeat of it, gave `atomIndex`." },
    VALUE: { description: "The molecule's values were paired in order with the nearest predictions." },
    SERIES: { description: "Another step is nearer, but the values of its analogues belong to this one." },
  },
});

registerEnumType(NoteCode, {
  name: "MeasurementNoteCode",
  description: "What is worth a look in a measurement.",
  valuesConfig: {
    AVERAGED: { description: "Corrections use the mean of it and its repeats." },
    CONFLICT: {
      description:
        "Another measurement gives a very different value for the same step, or logD at the same pH.",
    },
    FAR_FROM_PREDICTION: { description: "It misses by more than 2 units and three standard deviations." },
  },
});

registerEnumType(Expectation, {
  name: "LibraryExpectation",
  description: "What a write needs to be true of its library.",
  valuesConfig: {
    NEW: { description: "Fail with ALREADY_EXISTS if the name is taken." },
    EXISTING: { description: "Fail with NOT_FOUND if there is no such library." },
  },
});

@Type("PredictedStep", "A predicted macro-pKa of a measurement's molecule.")
class PredictedStepType {
  @Property(() => Int, "Net charge before the proton leaves.") fromCharge!: number;
  @Property(() => Int, "One less.") toCharge!: number;
  @Property(() => Int, "The atom that gives most of the proton, counting from 0 in `structure`.")
  atomIndex!: number;
  @Property(() => String, "That atom's functional group.") group!: string;
  @Property(() => Float, "The uncorrected prediction, at the measurement's conditions.") raw!: number;
}

@Type("Assignment", "The predicted step that a measurement is taken to be.")
class AssignmentType extends PredictedStepType {
  @Property(() => AssignedBy, "How the step was chosen.") by!: AssignedBy;
}

@Type("MeasurementNote", "Something about a measurement that its owner should know.")
export class NoteType {
  @Property(() => NoteCode, "Its kind.") code!: NoteCode;
  @Property(() => String, "In words.") message!: string;
  @Property(() => [Int], "The first few other measurements that it concerns.") measurementIds!: number[];
}

@Type("LibraryMeasurement", "A stored measurement. Exactly one of `assignment` and `problem` is null.")
export class LibraryMeasurementType {
  @Property(() => Int, "Unique across your libraries, and never used again.") id!: number;
  @Property(() => String, "Empty if it was given none.") name!: string;
  @Property(() => String, "As it was sent.") structure!: string;
  @Property(() => String, "Of the parent.") smiles!: string;
  @Property(() => String, "Of the parent.") inchiKey!: string;
  @Property(() => Float, "The measured value.") pKa!: number;
  @Property(() => Int, "The step, if the measurement gave it.", true) fromCharge?: number;
  @Property(() => Int, "The atom, if the measurement gave it, counting from 0.", true) atomIndex?: number;
  @Property(() => SiteKindType, "Acid or base, if the measurement gave it.", true) kind?: string;
  @Property(() => Float, "In °C, if the measurement gave it.", true) temperature?: number;
  @Property(() => Float, "In mol/L, if the measurement gave it.", true) ionicStrength?: number;
  @Property(() => AssignmentType, "Its step under the present model.", true) assignment?: AssignmentType;
  @Property(() => String, "Why corrections do not use it. It stays in the library.", true) problem?: string;
  @Property(() => [NoteType], "Conflicts, averages and doubts.") notes!: NoteType[];
  @Property(() => [PredictedStepType], "Every step that `fromCharge` could name, ascending.")
  steps!: PredictedStepType[];
}

@Type("RowNote", "A row that was not stored.")
class RowNoteType {
  @Property(() => Int, "Its place in a list, counting from 0, or its line in a file.") position!: number;
  @Property(() => String, "Empty if it had none.") name!: string;
  @Property(() => String, "Why, in words.") message!: string;
}

@Type("MeasurementChange", "A stored measurement that a row has updated.")
class ChangeType {
  @Property(() => Int, "Its `LibraryMeasurement.id`.") measurementId!: number;
  @Property(() => String, "Its name now.") name!: string;
  @Property(() => MeasuredPropertyType, "What it measures.") property!: string;
  @Property(() => Float, "Its value now.") value!: number;
  @Property(() => Float, "Its value before.") previousValue!: number;
  @Property(() => String, "Its structure before.") previousStructure!: string;
}

@Type("WriteReport", "What became of each row that was sent.")
class WriteReportType {
  @Property(() => Int, "New measurements.") added!: number;
  @Property(() => Int, "Rows of an edited export or a mended file that changed a measurement.")
  updated!: number;
  @Property(() => Int, "Rows that the library already held.") unchanged!: number;
  @Property(() => [ChangeType], "One for each row that is counted in `updated`.") changes!: ChangeType[];
  @Property(() => [RowNoteType], 'Records that have no value, and cells such as "n.d.".')
  skipped!: RowNoteType[];
  @Property(() => [RowNoteType], "Bad rows, which `skipBadRows` left out.") refused!: RowNoteType[];
  @Property(() => [String], "Columns of pKa, logD or logP that were not read.") ignoredColumns!: string[];
}

@Type("Library", "A named set of your own measurements, which `Molecule.correction` learns from.")
export class LibraryType {
  @Property(() => ID, "Stays through edits and renaming.") id!: string;
  @Property(() => String, "Unique among your libraries.") name!: string;
  @Property(() => Int, "Its number of measurements, of pKa, logD and logP.") size!: number;
  @Property(() => GraphQLISODateTime, "When it last changed.") updatedAt!: Date;
  @Property(() => WriteReportType, "After a mutation that adds measurements; otherwise null.", true)
  report?: WriteReportType;
}
