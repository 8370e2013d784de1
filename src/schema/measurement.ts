import { Float, InputType, Int, registerEnumType } from "type-graphql";
import type { MeasuredProperty } from "../measurements/partition.js";
import type { SiteKind } from "../prediction/record/record.js";
import { Property } from "./described.js";
import { SiteKindType } from "./molecule.js";

export const MeasuredPropertyType = { PKA: "pKa", LOG_D: "logD", LOG_P: "logP" } satisfies Record<
  string,
  MeasuredProperty
>;
registerEnumType(MeasuredPropertyType, {
  name: "MeasuredProperty",
  description: "What a measurement is of.",
  valuesConfig: {
    PKA: { description: "A macro-pKa in water." },
    LOG_D: { description: "Distribution between octanol and water at a pH." },
    LOG_P: { description: "Partition of the uncharged forms between octanol and water." },
  },
});

@InputType("MeasurementInput", { description: "A measured pKa in water." })
export class MeasurementInput {
  @Property(() => String, "SMILES or a molblock, in any charge form, tautomer or salt.")
  structure!: string;

  @Property(() => Float, "The measured value.")
  pKa!: number;

  @Property(
    () => Int,
    "Net charge, without counter-ions, before the proton leaves: 0 for acetic acid, 1 for methylamine.",
    true,
  )
  fromCharge?: number | null;

  @Property(() => Int, "The atom that gives or takes the proton, counting from 0 in `structure`.", true)
  atomIndex?: number | null;

  @Property(
    () => SiteKindType,
    "Whether the value is an acid's or a base's. It guides a library's choice of step.",
    true,
  )
  kind?: SiteKind | null;

  @Property(() => Float, "Of the measurement, in °C, as in `Molecule.at`.", true)
  temperature?: number | null;

  @Property(() => Float, "Of the measurement, in mol/L, as in `Molecule.at`.", true)
  ionicStrength?: number | null;

  @Property(() => String, "A label, repeated in results.", true)
  name?: string | null;
}

@InputType("MeasurementFile", {
  description:
    "A CSV, TSV, .xlsx or SDF file of measurements, gzipped or not. ChemAxon's pKa1 and ID1 tags are read.",
})
export class MeasurementFileInput {
  @Property(() => String, "The file's bytes.")
  base64!: string;

  @Property(() => String, "Its name, as a hint of its format.", true)
  name?: string | null;

  @Property(() => String, 'If the measured values are not under a name such as "pKa".', true)
  valueColumn?: string | null;

  @Property(() => MeasuredPropertyType, "By default the first of pKa, logD and logP that the file has.", true)
  property?: MeasuredProperty | null;

  @Property(() => String, 'If the structures are not under a name such as "smiles".', true)
  structureColumn?: string | null;

  @Property(() => String, "The column or tag that names each record, if it is not the usual one.", true)
  nameColumn?: string | null;

  @Property(() => String, "For a workbook in which several sheets hold structures.", true)
  sheet?: string | null;

  @Property(() => Float, "In °C, for the rows that state none.", true)
  temperature?: number | null;

  @Property(() => Float, "In mol/L, for the rows that state none.", true)
  ionicStrength?: number | null;
}
