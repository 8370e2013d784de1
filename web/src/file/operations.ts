import { request } from "../api/client.js";
import { graphql, type ResultOf } from "../api/graphql.js";
import { pHText } from "../format.js";
import type { Parameters } from "../route.js";
import { conditionsText, linkedConditions, numbersOf } from "../ui/conditions.js";

export const JobsQuery = graphql(`
  query Jobs($offset: Int!, $limit: Int!) {
    jobs(offset: $offset, limit: $limit) {
      id
      name
      status
      total
      done
      pH
      temperature
      ionicStrength
      library
      createdAt
    }
    jobCount
    storage {
      usedBytes
      quotaBytes
      jobBytes
      libraryBytes
    }
  }
`);

export const JobQuery = graphql(`
  query Job($id: ID!) {
    job(id: $id) {
      id
      name
      status
      total
      done
      failed
      error
      pH
      temperature
      ionicStrength
      library
      expiresAt
    }
  }
`);
export type Job = NonNullable<ResultOf<typeof JobQuery>["job"]>;

export const ResultsQuery = graphql(`
  query JobResults($id: ID!, $offset: Int!) {
    job(id: $id) {
      results(offset: $offset, limit: 1000) {
        index
        line
        name
        error {
          message
        }
        molecule {
          smiles
          netCharge
          logD {
            value
            uncertainty
          }
          macroPKas {
            value
            uncertainty
            kind
          }
          warnings {
            message
          }
        }
      }
    }
  }
`);
export type Result = NonNullable<ResultOf<typeof ResultsQuery>["job"]>["results"][number];

export const CancelMutation = graphql(`
  mutation CancelJob($id: ID!) {
    cancelJob(id: $id) {
      status
    }
  }
`);

export const DeleteJobMutation = graphql(`
  mutation DeleteJob($id: ID!) {
    deleteJob(id: $id)
  }
`);

/** The table sorts in the browser, which must hold its rows. */
const MAX_ROWS = 20_000;

export async function fetchResults({ id, done }: Job, signal: AbortSignal): Promise<Result[]> {
  const rows: Result[] = [];
  while (rows.length < Math.min(done, MAX_ROWS)) {
    const { job } = await request(ResultsQuery, { id, offset: rows.length }, signal);
    // A job that was stopped may have a gap, where the pages end.
    if (!job?.results.length) break;
    rows.push(...job.results);
  }
  return rows.slice(0, MAX_ROWS);
}

type Settings = Pick<Job, "pH" | "library" | "temperature" | "ionicStrength">;

/** For links that go on as the job did. */
export const settingsOf = (job: Settings): Parameters => ({
  pH: String(job.pH),
  library: job.library ?? undefined,
  ...linkedConditions(job),
});

/** The pH, and whatever else differs from the defaults. */
export function settingsText(job: Settings): string {
  const conditions = conditionsText(numbersOf(linkedConditions(job)));
  return [`pH ${pHText(job.pH)}`, conditions, job.library && `corrected with “${job.library}”`]
    .filter(Boolean)
    .join(", ");
}

export const isUnderWay = (job?: Pick<Job, "status"> | null): boolean =>
  job?.status === "QUEUED" || job?.status === "RUNNING";
