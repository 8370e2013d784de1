import { Int, registerEnumType, ObjectType } from "type-graphql";
import type { RemovedFragment } from "../chem/parent/standardise.js";
import type { Prediction, Site } from "../prediction/views/prediction.js";
import type { SiteKind } from "../prediction/record/record.js";
import { Property, Type } from "./described.js";

export const SiteKindType = { ACID: "acid", BASE: "base" } satisfies Record<string, SiteKind>;
registerEnumType(SiteKindType, {
  name: "SiteKind",
  description: "Whether an uncharged group gives or takes a proton.",
  valuesConfig: {
    ACID: { description: "Gives a proton and becomes negative." },
    BASE: { description: "Takes a proton and becomes positive." },
  },
});

@Type("Site", "An atom that can give or take a proton. A nitrogen that can do both is two sites.")
export class SiteType {
  @Property(() => Int, "Counts from 0 in the structure as sent. After a lookup by key, in `Molecule.smiles`.")
  atomIndex!: number;

  @Property(() => String, 'The functional group, such as "carboxylic acid".')
  group!: string;

  @Property(
    () => SiteKindType,
    "Its role in the tautomer that `Molecule.smiles` shows. To label a pKa, use `MacroPKa.kind` or `Transition.kind`.",
  )
  kind!: SiteKind;
}

@Type("RemovedFragment", "A counter-ion or solvent that was taken off before the prediction.")
export class RemovedFragmentType {
  @Property(() => String, "Its common name.")
  name!: string;

  @Property(() => String, "Its structure.")
  smiles!: string;

  @Property(() => Int, "How many copies the input had.")
  count!: number;
}

@Type("Warning", "A reason to treat a prediction with extra care.")
export class WarningType {
  @Property(() => String, "A stable name for programs, such as APPROXIMATED.")
  code!: string;

  @Property(() => String, "The reason in words.")
  message!: string;
}

/** What a molecule has, whether it is asked for or stored by a job. */
@ObjectType({ simpleResolvers: true })
export abstract class CompoundFields {
  @Property(() => String, "Standard InChIKey of the desalted, neutralised parent.")
  inchiKey!: string;

  @Property(
    () => String,
    "SMILES of the parent, the same for every salt, charge form and tautomer. RDKit may order it otherwise.",
  )
  smiles!: string;

  @Property(() => [RemovedFragmentType], "What was taken off the input. Empty after a lookup by key.")
  removed!: readonly RemovedFragment[];
}

@Type(
  "Molecule",
  "A compound in water, at 25 °C and zero ionic strength unless `at` says otherwise. Every salt, charge form and tautomer gives the same numbers.",
)
export class MoleculeType extends CompoundFields {
  @Property(() => [SiteType], "The sites that can change in or near pH -2 to 16. Any other stays fixed.")
  sites!: Site[];
}

@Type("InputError", "Why one structure has no prediction.")
export class InputErrorType {
  @Property(() => String, "A stable name for programs, such as INVALID_STRUCTURE or MIXTURE.")
  code!: string;

  @Property(() => String, "The cause in words.")
  message!: string;
}

@Type("MoleculeResult", "One input's outcome. Exactly one of the fields is null.")
export class MoleculeResultType {
  @Property(() => MoleculeType, "The prediction.", true)
  molecule?: Prediction;

  @Property(() => InputErrorType, "Why there is none.", true)
  error?: InputErrorType;
}

@Type("Model", "The network that makes the predictions.")
export class ModelType {
  @Property(
    () => String,
    "Changes with the weights. Cached molecules are then predicted again when asked for.",
  )
  version!: string;
}
