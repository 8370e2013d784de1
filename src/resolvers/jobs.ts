import { Arg, Ctx, Float, ID, Int, Mutation, Query, Resolver, Root } from "type-graphql";
import { ownJob, settingsOf } from "../jobs/job.js";
import { resultPage } from "../jobs/results.js";
import { JOB_LIMITS, submitList } from "../jobs/submit.js";
import { mediumOf, STANDARD_MEDIUM } from "../prediction/conditions.js";
import { checkBetween, checkListLimit } from "../prediction/limits.js";
import { IONIC_STRENGTH, TEMPERATURE } from "../schema/conditions.js";
import { Computed, Optional, PH } from "../schema/described.js";
import { JobResultType, JobType } from "../schema/job.js";
import type { StoredJob } from "../store/jobs.js";
import type { Context } from "./context.js";

const MAX_JOBS_LISTED = 100;
const MAX_RESULTS_LISTED = 1000;

const JobId = () => Arg("id", () => ID, { description: "The job's id." });
const Offset = () => Optional("offset", () => Int, 0, "How many to skip.");
const PageSize = (usual: number, most: number) =>
  Optional("limit", () => Int, usual, `How many to give. At most ${most}.`);

function checkPage(offset: number, limit: number, most: number): void {
  checkBetween("offset", offset, { min: 0, max: JOB_LIMITS.records });
  checkListLimit(limit, most);
}

@Resolver(() => JobType)
class JobResolver {
  @Query(() => JobType, { nullable: true, description: "Null unless this caller has a job with this id." })
  job(@JobId() id: string, @Ctx() { services, tenantId }: Context): Promise<StoredJob | undefined> {
    return services.store.jobs.find(tenantId, id);
  }

  @Query(() => [JobType], { description: "This caller's jobs, newest first." })
  jobs(
    @Offset() offset: number,
    @PageSize(20, MAX_JOBS_LISTED) limit: number,
    @Ctx() { services, tenantId }: Context,
  ): Promise<StoredJob[]> {
    checkPage(offset, limit, MAX_JOBS_LISTED);
    return services.store.jobs.list(tenantId, offset, limit);
  }

  @Query(() => Int, { description: "How many jobs this caller has." })
  jobCount(@Ctx() { services, tenantId }: Context): Promise<number> {
    return services.store.jobs.count(tenantId);
  }

  @Mutation(() => JobType, {
    description:
      "Predicts a list in the background. Send a file, or a list too long for a request, to POST /jobs.",
  })
  submitJob(
    @Arg("structures", () => [String], { nullable: "items", description: "SMILES or molblocks." })
    structures: (string | null)[],
    @Optional("name", () => String, "", "To know it by.") name: string,
    @PH() pH: number,
    @Optional("temperature", () => Float, STANDARD_MEDIUM.temperature, TEMPERATURE) temperature: number,
    @Optional("ionicStrength", () => Float, STANDARD_MEDIUM.ionicStrength, IONIC_STRENGTH)
    ionicStrength: number,
    @Optional("library", () => String, undefined, "Correct the predictions by this library.")
    library: string | null,
    @Ctx() { services, tenantId }: Context,
  ): Promise<StoredJob> {
    return submitList(
      services,
      { tenantId, name, pH, temperature, ionicStrength, library: library ?? undefined },
      structures.map((structure) => structure ?? ""),
    );
  }

  @Mutation(() => JobType, {
    description: "Stops a job and keeps its results. One that has ended stays as it is.",
  })
  async cancelJob(
    @JobId() id: string,
    @Ctx() { services: { store }, tenantId }: Context,
  ): Promise<StoredJob> {
    await store.jobs.stop((await ownJob(store, tenantId, id)).id);
    return ownJob(store, tenantId, id);
  }

  @Mutation(() => Boolean, { description: "Deletes a job and its results. Its molecules stay in the cache." })
  async deleteJob(@JobId() id: string, @Ctx() { services: { store }, tenantId }: Context): Promise<boolean> {
    await store.jobs.remove((await ownJob(store, tenantId, id)).id);
    return true;
  }

  @Computed(() => Float, "Where its charges and forms are worked out. Of several, the first.")
  pH(@Root() job: StoredJob): number {
    return [settingsOf(job).pH].flat()[0];
  }

  @Computed(() => Float, "Of all its values, in °C.")
  temperature(@Root() job: StoredJob): number {
    return mediumOf(settingsOf(job)).temperature;
  }

  @Computed(() => Float, "Of all its values, in mol/L.")
  ionicStrength(@Root() job: StoredJob): number {
    return mediumOf(settingsOf(job)).ionicStrength;
  }

  @Computed(() => String, "The library that corrects its predictions, as it was at submission.", true)
  library(@Root() job: StoredJob): string | undefined {
    return settingsOf(job).library;
  }

  @Computed(
    () => [JobResultType],
    "In the order of the input. A page ends early at a record that is not done, or when its records are " +
      "very large, so go on from the last `index`.",
  )
  async results(
    @Root() job: StoredJob,
    @Offset() offset: number,
    @PageSize(100, MAX_RESULTS_LISTED) limit: number,
    @Ctx() { services }: Context,
  ): Promise<JobResultType[]> {
    checkPage(offset, limit, MAX_RESULTS_LISTED);
    const page = await resultPage(services.store, job, offset, limit);
    return page.map((result) =>
      result.error ? result : { ...result, molecule: { ...result, macroPKas: result.pKas } },
    );
  }
}

export const jobResolvers = [JobResolver] as const;
