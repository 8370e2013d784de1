import { Float, GraphQLISODateTime, ID, Int, registerEnumType } from "type-graphql";
import type { JobStatus } from "../store/jobs.js";
import type { Failure, Form, PKa, PKaValues } from "../batch/results.js";
import { IonClassType } from "./conditions.js";
import { Property, Type } from "./described.js";
import { EstimateType } from "./lipophilicity.js";
import { PKaFields } from "./microstate.js";
import { CompoundFields, InputErrorType, WarningType } from "./molecule.js";

const JobStatusType = {
  QUEUED: "QUEUED",
  RUNNING: "RUNNING",
  COMPLETED: "COMPLETED",
  CANCELLED: "CANCELLED",
  FAILED: "FAILED",
} satisfies Record<JobStatus, JobStatus>;
registerEnumType(JobStatusType, {
  name: "JobStatus",
  description: "How far a job has come.",
  valuesConfig: {
    QUEUED: { description: "It has no results yet." },
    RUNNING: { description: "It has some of its results." },
    COMPLETED: { description: "Every record has its values or its error." },
    CANCELLED: { description: "It was stopped on request, and keeps the results that it had." },
    FAILED: { description: "It was stopped by `error`, and keeps the results that it had." },
  },
});

@Type("Job", "A list or file of molecules that is predicted in the background.")
export class JobType {
  @Property(() => ID, "A job that has ended downloads from GET /jobs/ID/results.")
  id!: string;

  @Property(() => String, "As it was given, or empty.")
  name!: string;

  @Property(() => JobStatusType, "How far it has come.")
  status!: JobStatus;

  @Property(() => Int, "How many records it has.")
  total!: number;

  @Property(() => Int, "How many of them have their result.")
  done!: number;

  @Property(() => Int, "How many of those results are errors.")
  failed!: number;

  @Property(() => String, "Why the job as a whole failed.", true)
  error!: string | null;

  @Property(() => GraphQLISODateTime, "When it was submitted.")
  createdAt!: Date;

  @Property(() => GraphQLISODateTime, "When it completed or was stopped.", true)
  finishedAt!: Date | null;

  @Property(() => GraphQLISODateTime, "When it will be deleted, with its results.")
  expiresAt!: Date;
}

@Type("JobPKa", "A macro-pKa as a job stores it.")
export class JobPKaType extends PKaFields {
  @Property(() => Int, "The atom to write the value beside. Counts from 0 in the structure as sent.")
  atomIndex!: number;

  @Property(() => String, "That atom's functional group.")
  group!: string;
}

@Type("JobForm", "A microstate as a job stores it.")
export class JobFormType {
  @Property(() => String, "Its structure.")
  smiles!: string;

  @Property(() => Int, "Net charge.")
  charge!: number;

  @Property(() => Float, "Its part of all the molecules, at the job's pH.")
  fraction!: number;

  @Property(() => Float, "−RT·ln(fraction), in kcal/mol.")
  penalty!: number;
}

const SINCE_0_3 = "At the job's pH. Null in a job that was run before release 0.3.";

@Type("JobMolecule", "What a job works out for one molecule. `moleculeByInchiKey` gives the rest.")
export class JobMoleculeType extends CompoundFields {
  @Property(() => [WarningType], "As `Molecule.warnings`, at the job's pH.")
  warnings!: readonly WarningType[];

  @Property(() => [JobPKaType], "Those from 0 to 14, ascending.")
  macroPKas!: readonly PKa[];

  @Property(() => Float, "The mean charge at the job's pH.")
  netCharge!: number;

  @Property(() => JobFormType, "The most populated microstate at the job's pH.")
  dominantForm!: Form;

  @Property(() => Float, `The share with no ionised site. ${SINCE_0_3}`, true)
  fractionUncharged?: number;

  @Property(() => Float, `The share with ionised sites and a net charge of 0. ${SINCE_0_3}`, true)
  fractionZwitterion?: number;

  @Property(() => IonClassType, `What most of the molecules are. ${SINCE_0_3}`, true)
  ionClass?: PKaValues["ionClass"];

  @Property(
    () => EstimateType,
    "Of the uncharged forms. Null for a permanent ion, and before release 0.3.",
    true,
  )
  logP?: PKaValues["logP"];

  @Property(() => EstimateType, `Between octanol and water. ${SINCE_0_3}`, true)
  logD?: PKaValues["logD"];

  @Property(() => Float, "The pH at which the mean charge is zero, if there is one.", true)
  isoelectricPoint!: number | null;
}

@Type("JobResult", "One record's outcome. Exactly one of `molecule` and `error` is null.")
export class JobResultType {
  @Property(() => Int, "Its place in the job, from 0.")
  index!: number;

  @Property(() => Int, "Where it starts in the file, or its place in the list, from 1.")
  line!: number;

  @Property(() => String, "As the file gives it, or empty.")
  name!: string;

  @Property(() => String, "As it was sent. Null if the record could not be read.", true)
  structure?: string;

  @Property(() => JobMoleculeType, "The prediction.", true)
  molecule?: JobMoleculeType;

  @Property(() => InputErrorType, "Why there is none.", true)
  error?: Failure;
}
