import { Readable } from "node:stream";
import type { FastifyPluginCallback, FastifyReply, FastifyRequest } from "fastify";
import { z } from "zod";
import { OUTPUT_FORMATS, type OutputFormat } from "../batch/results.js";
import { FILE_FORMATS, FileError } from "../formats/record.js";
import { formFile } from "../jobs/forms.js";
import { ownJob, settingsOf } from "../jobs/job.js";
import { DOWNLOAD_FORMATS, resultFile } from "../jobs/results.js";
import { JOB_LIMITS, submitFile } from "../jobs/submit.js";
import { onBehalfOf, type Services } from "../prediction/services.js";
import { withCode } from "../resolvers/errors.js";
import type { StoredJob } from "../store/jobs.js";
import { Refusal } from "./refusal.js";

const number = z.string().trim().min(1).pipe(z.coerce.number());

const uploadParameters = z.strictObject({
  name: z.string().optional(),
  pH: z.union([number, z.array(number)], "Expected a number, or several").optional(),
  temperature: number.optional(),
  ionicStrength: number.optional(),
  solubility: z.union([number, z.string()]).optional(),
  solubilityPH: number.optional(),
  library: z.string().optional(),
  format: z.enum(FILE_FORMATS).optional(),
  structureColumn: z.string().optional(),
  nameColumn: z.string().optional(),
  sheet: z.string().optional(),
  encoding: z.string().optional(),
});

const downloadParameters = z.strictObject({
  format: z.enum(DOWNLOAD_FORMATS).default("csv"),
  rowPerPKa: z.stringbool().default(false),
});

const formParameters = z.strictObject({
  format: z.enum(OUTPUT_FORMATS).default("sdf"),
  pH: number.optional(),
  minFraction: number.optional(),
  window: number.optional(),
  amineIsomers: z.stringbool().optional(),
  keepTautomer: z.stringbool().optional(),
  addHydrogens: z.stringbool().optional(),
});

const MEDIA_TYPES: Record<OutputFormat | "mol2", string> = {
  smi: "chemical/x-daylight-smiles",
  mol2: "chemical/x-mol2",
  csv: "text/csv",
  tsv: "text/tab-separated-values",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  sdf: "chemical/x-mdl-sdfile",
  jsonl: "application/jsonl",
};

type FileText = AsyncIterable<string | Uint8Array>;
type JobRequest = FastifyRequest<{ Params: { id: string } }>;

/** What GraphQL cannot stream: a job's file on its way in, and its results on their way out. */
export function jobRoutes(services: Services): FastifyPluginCallback {
  const jobOf = ({ caller, params }: JobRequest) => ownJob(services.store, caller.tenantId, params.id);
  async function download(
    request: JobRequest,
    reply: FastifyReply,
    { format, suffix = "" }: { format: OutputFormat; suffix?: string },
    open: (services: Services, job: StoredJob) => FileText | Promise<FileText>,
  ) {
    const job = await jobOf(request);
    if (job.status === "QUEUED" || job.status === "RUNNING") {
      const message = `The job is ${job.status}, with ${job.done} of ${job.total} results. It downloads once it has ended or is cancelled; Job.results pages through it now.`;
      throw new Refusal(409, "JOB_NOT_COMPLETED", message);
    }
    const name = `protomer-${job.id.slice(0, 8)}${suffix}${job.status === "COMPLETED" ? "" : "-partial"}`;
    const text = await open(onBehalfOf({ tenantId: request.caller.tenantId }, services), job);
    return reply
      .type(format === "xlsx" ? MEDIA_TYPES.xlsx : `${MEDIA_TYPES[format]}; charset=utf-8`)
      .header("content-disposition", `attachment; filename="${name}.${format}"`)
      .send(Readable.from(text, { objectMode: false }));
  }
  return (app, _options, done) => {
    app.addHook("onRequest", app.authenticate);
    app.addHook("onRequest", async (_request, reply) => void reply.header("cache-control", "no-store"));
    // The body is the file, whatever type the client calls it, and the handler reads it as it arrives.
    app.removeAllContentTypeParsers();
    app.addContentTypeParser("*", (_request, _body, parsed) => parsed(null));

    app.post("/jobs", async (request, reply) => {
      const job = await upload(services, request);
      return reply.status(202).header("location", `/jobs/${job.id}`).send(shown(job));
    });
    app.get("/jobs/:id", async (request: JobRequest) => shown(await jobOf(request)));
    app.get("/jobs/:id/results", { exposeHeadRoute: false }, async (request: JobRequest, reply) => {
      const { format, rowPerPKa } = parametersOf(request, downloadParameters);
      return download(request, reply, { format }, (own, job) => resultFile(own, job, format, rowPerPKa));
    });
    app.get("/jobs/:id/forms", { exposeHeadRoute: false }, async (request: JobRequest, reply) => {
      const { format, ...choices } = parametersOf(request, formParameters);
      return download(request, reply, { format, suffix: "-forms" }, (own, job) =>
        formFile(own, request.caller.tenantId, job, format, choices).catch((error) => {
          throw withCode(error);
        }),
      );
    });
    done();
  };
}

async function upload(services: Services, request: FastifyRequest): Promise<StoredJob> {
  const { name, pH, temperature, ionicStrength, solubility, solubilityPH, library, ...options } =
    parametersOf(request, uploadParameters);
  const { raw, headers, caller } = request;
  if (/^multipart\//i.test(headers["content-type"] ?? "")) {
    throw new Refusal(
      415,
      "BAD_REQUEST",
      "Send the file itself as the body, as curl --data-binary @FILE does.",
    );
  }
  const limit = JOB_LIMITS.characters;
  if (Number(headers["content-length"]) > limit) {
    throw new Refusal(413, "BODY_TOO_LARGE", `A job's file may have at most ${limit} bytes.`, { limit });
  }
  const chunks = raw.iterator({ destroyOnReturn: false }) as AsyncIterator<Buffer>;
  // A reader that gives up would throw into the iterator, which destroys the connection. So it can only ask for more.
  const body = { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) };
  try {
    const asked = { name, pH, temperature, ionicStrength, solubility, solubilityPH, library };
    return await submitFile(services, { tenantId: caller.tenantId, ...asked }, body, options);
  } catch (error) {
    // Many clients read the answer only when they have sent everything. The rest flows only once its reader has let go.
    void Promise.allSettled([chunks.return?.()]).then(() => raw.resume());
    throw error instanceof FileError ? new Refusal(400, error.code, error.message) : withCode(error);
  }
}

function parametersOf<Schema extends z.ZodType>({ query }: FastifyRequest, schema: Schema): z.output<Schema> {
  const { data, error } = schema.safeParse({ ...(query as object) });
  if (!error) return data;
  const faults = error.issues.map(({ path, message }) => [...path, message].join(": "));
  throw new Refusal(400, "BAD_USER_INPUT", `Wrong query parameters. ${faults.join(". ")}.`);
}

function shown(job: StoredJob) {
  const { id, name, status, total, done, failed, error, createdAt, finishedAt, expiresAt } = job;
  const { pH, library = null } = settingsOf(job);
  // As Job.pH: the first of several.
  return {
    id,
    name,
    pH: [pH].flat()[0],
    library,
    status,
    total,
    done,
    failed,
    error,
    createdAt,
    finishedAt,
    expiresAt,
  };
}
