import { Float, InputType, Int } from "type-graphql";
import { Fit } from "../correction/measured-sites.js";
import { Property, Type } from "./described.js";
import { NoteType } from "./library.js";
import { MeasuredPropertyType } from "./measurement.js";

@InputType("LipophilicityInput", {
  description: "A measured logD or logP, between octanol and water. Give exactly one of the two.",
})
export class LipophilicityInput {
  @Property(() => String, "SMILES or a molblock, in any charge form, tautomer or salt.") structure!: string;
  @Property(() => Float, "At `pH`.", true) logD?: number | null;
  @Property(() => Float, "Of the forms with net charge 0.", true) logP?: number | null;
  @Property(() => Float, "Of a logD; 7.4 by default.", true) pH?: number | null;
  @Property(() => Float, "In °C, as in `Molecule.at`.", true) temperature?: number | null;
  @Property(() => Float, "In mol/L, as in `Molecule.at`.", true) ionicStrength?: number | null;
  @Property(() => String, "A label, repeated in results.", true) name?: string | null;
}

@Type("LipophilicityMeasurement", "A stored logD or logP.")
export class LipophilicityMeasurementType {
  @Property(() => Int, "From the same count as `LibraryMeasurement.id`.") id!: number;
  @Property(() => String, "Empty if it was given none.") name!: string;
  @Property(() => String, "As it was sent.") structure!: string;
  @Property(() => String, "Of the parent.") smiles!: string;
  @Property(() => String, "Of the parent.") inchiKey!: string;
  @Property(() => MeasuredPropertyType, "LOG_D or LOG_P.") property!: string;
  @Property(() => Float, "The measured value.") value!: number;
  @Property(() => Float, "Null for a logP.", true) pH?: number;
  @Property(() => Float, "In °C, if the measurement gave it.", true) temperature?: number;
  @Property(() => Float, "In mol/L, if the measurement gave it.", true) ionicStrength?: number;
  @Property(() => Float, "The uncorrected prediction.", true) raw?: number;
  @Property(() => String, "Why corrections do not use it. It stays in the library.", true) problem?: string;
  @Property(() => [NoteType], "Conflicts, averages and doubts.") notes!: NoteType[];
}

@Type("LipophilicityReading", "A neighbour's logD at one pH, or its logP.")
class ReadingType {
  @Property(() => Float, "Null for a logP.", true) pH?: number;
  @Property(() => Float, "The mean of its measurements.") measured!: number;
  @Property(() => Float, "Its uncorrected prediction.") raw!: number;
}

@Type("LipophilicityNeighbour", "A measured molecule that a correction of logD used.")
class LipophilicityNeighbourType {
  @Property(() => String, "The measurement's name; empty if it has none.") name!: string;
  @Property(() => String, "Of its parent.") smiles!: string;
  @Property(() => Float, "How alike the two molecules are, from 0 to 1.") likeness!: number;
  @Property(() => Float, "The share of its mean miss that goes into the shift. It may be a little below 0.")
  weight!: number;
  @Property(() => [ReadingType], "One for each pH at which it was measured.") readings!: ReadingType[];
  @Property(() => [Int], "Each a `LipophilicityMeasurement.id`.") measurementIds!: number[];
}

@Type("LipophilicityCorrection", "How a library's logD and logP values moved a molecule's.")
export class LipophilicityCorrectionType {
  @Property(() => Fit, "MEASURED, SIMILAR, or NONE if no measured molecule is like this one.") fit!: Fit;
  @Property(() => Float, "Added to logP and to logD at every pH, after any correction of pKa.")
  shift!: number;
  @Property(() => [LipophilicityNeighbourType], "Most alike first.")
  neighbours!: LipophilicityNeighbourType[];
}
