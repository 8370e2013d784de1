import { Arg, Args, ArgsType, Ctx, Int, Mutation, Query, Resolver, Root } from "type-graphql";
import { libraryCsv } from "../correction/export.js";
import { LibraryEditor, type ImportOptions, type WrittenLibrary } from "../correction/library-editor.js";
import { listAll, listPage, listWritten } from "../correction/listing.js";
import { dataFromDataset } from "../evaluation/data.js";
import { RequestError } from "../errors.js";
import { checkBetween, checkListLimit } from "../prediction/limits.js";
import { Computed, Optional, Property } from "../schema/described.js";
import { LibraryMeasurementType, LibraryType } from "../schema/library.js";
import { LipophilicityInput, LipophilicityMeasurementType } from "../schema/lipophilicity-measurement.js";
import { MeasurementFileInput, MeasurementInput } from "../schema/measurement.js";
import { Expectation, type Library, MAX_LIBRARY_SIZE } from "../store/libraries.js";
import type { Context } from "./context.js";
import { CorrectionResolver, LipophilicityCorrectionResolver, SiteCorrectionResolver } from "./correction.js";
import { partitionsFrom } from "./lipophilicity-input.js";
import { dataFromUpload } from "./measurement-upload.js";

/** Each row is predicted as it is added, so this is about half a minute of one worker. */
const MAX_ROWS_PER_WRITE = 10_000;
const MAX_PAGE = 1000;

const Name = (argument: string) => Arg(argument, () => String, { description: "The library's name." });
const Writes = (description: string) => Mutation(() => LibraryType, { description });

@ArgsType()
class WriteArgs {
  @Property(() => Expectation, "By default, the library may be new or not.", true)
  expect?: Expectation | null;

  @Property(() => Boolean, "Stores the good rows, where one bad row would refuse them all.", true)
  skipBadRows?: boolean | null;
}

const optionsOf = ({ expect, skipBadRows }: WriteArgs): ImportOptions => ({
  expect: expect ?? undefined,
  skipBadRows: skipBadRows ?? false,
});

const editorOf = ({ services, tenantId }: Context) => new LibraryEditor(services, tenantId);

function checkWriteSize(count: number): void {
  if (count <= MAX_ROWS_PER_WRITE) return;
  const message = `One write takes at most ${MAX_ROWS_PER_WRITE} measurements, and this one has ${count}.`;
  throw new RequestError("LIMIT_EXCEEDED", message, { limit: MAX_ROWS_PER_WRITE });
}

const Offset = () => Optional("offset", () => Int, 0, "How many to pass over.");
const PageLimit = () => Optional("limit", () => Int, 100, `How many to give; at most ${MAX_PAGE}.`);

function pageOf(
  { services }: Context,
  library: Library,
  properties: string[],
  offset: number,
  limit: number,
) {
  checkBetween("offset", offset, { min: 0, max: MAX_LIBRARY_SIZE });
  checkListLimit(limit, MAX_PAGE);
  return listPage(services, library, { properties, offset, limit });
}

@Resolver(() => LibraryType)
class LibraryResolver {
  @Query(() => [LibraryType], { description: "Your libraries, by name." })
  libraries(@Ctx() { services, tenantId }: Context): Promise<Library[]> {
    return services.store.libraries.list(tenantId);
  }

  @Query(() => LibraryType, { nullable: true, description: "Null when you have none of this name." })
  library(@Name("name") name: string, @Ctx() { services, tenantId }: Context): Promise<Library | null> {
    return services.store.libraries.find(tenantId, name);
  }

  @Computed(() => [LibraryMeasurementType], "Its pKa values, in the order in which they were added.")
  async measurements(
    @Root() library: Library,
    @Offset() offset: number,
    @PageLimit() limit: number,
    @Ctx() context: Context,
  ) {
    return (await pageOf(context, library, ["pKa"], offset, limit)).pKas;
  }

  @Computed(
    () => [LipophilicityMeasurementType],
    "Its logD and logP values, in the order in which they were added.",
  )
  async lipophilicity(
    @Root() library: Library,
    @Offset() offset: number,
    @PageLimit() limit: number,
    @Ctx() context: Context,
  ) {
    return (await pageOf(context, library, ["logD", "logP"], offset, limit)).partitions;
  }

  @Computed(
    () => [LibraryMeasurementType],
    "The pKa values that this mutation added or changed. Empty in a query.",
  )
  async written(@Root() library: WrittenLibrary, @Ctx() { services }: Context) {
    return (await listWritten(services, library)).pKas;
  }

  @Computed(() => [LipophilicityMeasurementType], "As `written`, for logD and logP.")
  async writtenLipophilicity(@Root() library: WrittenLibrary, @Ctx() { services }: Context) {
    return (await listWritten(services, library)).partitions;
  }

  @Computed(() => String, "Every measurement with its assignment, as a file that can be imported again.")
  async csv(@Root() library: Library, @Ctx() { services }: Context): Promise<string> {
    return libraryCsv(await listAll(services, library));
  }
}

@Resolver()
class LibraryMutationResolver {
  @Writes(
    "Creates the library if it is new. All rows are stored, or none. Rows that it already holds change nothing.",
  )
  addMeasurements(
    @Name("library") library: string,
    @Arg("measurements", () => [MeasurementInput], { description: `At most ${MAX_ROWS_PER_WRITE}.` })
    measurements: MeasurementInput[],
    @Args(() => WriteArgs) args: WriteArgs,
    @Ctx() context: Context,
  ): Promise<Library> {
    checkWriteSize(measurements.length);
    return editorOf(context).add(library, measurements, optionsOf(args));
  }

  @Writes("As `addMeasurements`, from a file. An edited export or a mended file updates its rows.")
  async importMeasurements(
    @Name("library") library: string,
    @Arg("file", () => MeasurementFileInput, { description: `With at most ${MAX_ROWS_PER_WRITE} values.` })
    file: MeasurementFileInput,
    @Args(() => WriteArgs) args: WriteArgs,
    @Ctx() context: Context,
  ): Promise<Library> {
    const data = await dataFromUpload(file, { maxRows: MAX_ROWS_PER_WRITE });
    return editorOf(context).import(library, data, optionsOf(args));
  }

  @Writes("As `addMeasurements`, for logD and logP.")
  addLipophilicity(
    @Name("library") library: string,
    @Arg("measurements", () => [LipophilicityInput], { description: `At most ${MAX_ROWS_PER_WRITE}.` })
    measurements: LipophilicityInput[],
    @Args(() => WriteArgs) args: WriteArgs,
    @Ctx() context: Context,
  ): Promise<Library> {
    checkWriteSize(measurements.length);
    return editorOf(context).add(library, partitionsFrom(measurements), optionsOf(args));
  }

  @Writes("As `updateMeasurement`, for a logD or logP.")
  updateLipophilicity(
    @Name("library") library: string,
    @Arg("id", () => Int, { description: "A `LipophilicityMeasurement.id`." }) id: number,
    @Arg("measurement", () => LipophilicityInput, { description: "All of its new fields." })
    measurement: LipophilicityInput,
    @Ctx() context: Context,
  ): Promise<Library> {
    return editorOf(context).update(library, id, partitionsFrom([measurement])[0]);
  }

  @Writes("As `addMeasurements`, with a copy of a data set.")
  async addDataset(
    @Name("library") library: string,
    @Arg("dataset", () => String, { description: "As `EvaluationInput.dataset`." }) dataset: string,
    @Args(() => WriteArgs) args: WriteArgs,
    @Ctx() context: Context,
  ): Promise<Library> {
    const data = await dataFromDataset(context.services.store.datasets, dataset);
    return editorOf(context).import(library, data, optionsOf(args));
  }

  @Writes("Replaces one measurement, which keeps its id.")
  updateMeasurement(
    @Name("library") library: string,
    @Arg("id", () => Int, { description: "A `LibraryMeasurement.id`." }) id: number,
    @Arg("measurement", () => MeasurementInput, { description: "All of its new fields." })
    measurement: MeasurementInput,
    @Ctx() context: Context,
  ): Promise<Library> {
    return editorOf(context).update(library, id, measurement);
  }

  @Writes("Deletes all of these measurements, or none if an id is unknown.")
  deleteMeasurements(
    @Name("library") library: string,
    @Arg("ids", () => [Int], { description: "Each a `LibraryMeasurement.id`." }) ids: number[],
    @Ctx() { services, tenantId }: Context,
  ): Promise<Library> {
    checkWriteSize(ids.length);
    return services.store.libraries.remove(tenantId, library, ids);
  }

  @Writes("Gives a library another name.")
  renameLibrary(
    @Name("name") name: string,
    @Arg("newName", () => String, { description: "One that is not in use." }) newName: string,
    @Ctx() { services, tenantId }: Context,
  ): Promise<Library> {
    return services.store.libraries.rename(tenantId, name, newName);
  }

  @Writes("Deletes a library and its measurements, and gives the name and size that it had.")
  deleteLibrary(@Name("name") name: string, @Ctx() { services, tenantId }: Context): Promise<Library> {
    return services.store.libraries.delete(tenantId, name);
  }
}

export const libraryResolvers = [
  LibraryResolver,
  LibraryMutationResolver,
  CorrectionResolver,
  SiteCorrectionResolver,
  LipophilicityCorrectionResolver,
] as const;
