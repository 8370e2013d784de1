import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { Logger } from "pino";
import { onBehalfOf, type Services } from "../prediction/services.js";
import { PREDICTION_VERSION } from "../prediction/version.js";
import { asStoreError } from "../store/index.js";
import type { JobQueue, Ticket } from "../store/job-queue.js";
import { pKaReport } from "../batch/reports/pka-report.js";
import { batchesAtOnce, resultBatch } from "../batch/result-batches.js";
import { openSource } from "../batch/prediction-source.js";
import { packChunk, recordsOfChunk } from "./chunks.js";
import { settingsOf } from "./job.js";
import { copiedLibrary } from "./library-copy.js";

const POLL_MS = 250;
const PAUSE_AFTER_FAULT_MS = 2000;
const SWEEP_MS = 600_000;
/** A fault that is not a known outage may still pass, and failing a job of a million molecules is costly. */
const ATTEMPTS = 5;

/** Takes chunks from the queue and stores their results, until it is stopped. */
export class JobRunner {
  private readonly running = new Set<Promise<void>>();
  private readonly stopping = new AbortController();
  private readonly faults = new LRUCache<string, number>({ max: 1000 });
  private readonly loops: Promise<unknown>;

  private constructor(
    private readonly services: Services,
    private readonly queue: JobQueue,
    private readonly logger: Logger,
  ) {
    this.loops = Promise.all([this.takeChunks(), this.sweep()]);
  }

  static async start(services: Services, logger: Logger): Promise<JobRunner> {
    return new JobRunner(services, await services.store.jobs.queue(), logger);
  }

  /** Takes no more chunks, and resolves when those in hand are finished or given back. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await this.loops;
    await Promise.all(this.running);
  }

  private async takeChunks(): Promise<void> {
    const atOnce = batchesAtOnce(this.services.predictor);
    while (!this.stopping.signal.aborted) {
      const ticket = await this.queue.take().catch((error) => this.report(error));
      if (!ticket) {
        await this.pause(POLL_MS);
        continue;
      }
      const task: Promise<void> = this.handle(ticket)
        .catch((error) => this.report(error))
        .finally(() => this.running.delete(task));
      if (this.running.add(task).size >= atOnce) await Promise.race(this.running);
    }
  }

  private async handle(ticket: Ticket): Promise<void> {
    try {
      await this.predict(ticket).catch((error) => this.failOrRethrow(ticket, error));
    } catch (error) {
      await this.report(error);
      return ticket.giveBack();
    }
    await ticket.discard();
  }

  private async predict(ticket: Ticket): Promise<void> {
    const { jobs } = this.services.store;
    const work = await jobs.workOf(ticket);
    if (!work) return;
    // After an upgrade, so that one job never holds the numbers of two models.
    if (work.modelVersion !== PREDICTION_VERSION)
      await jobs.restart(ticket.jobId, work.modelVersion, PREDICTION_VERSION);
    const { fieldNames, libraryVersion, ...asked } = settingsOf(work);
    const services = onBehalfOf({ tenantId: work.tenantId }, this.services);
    const copy = libraryVersion && copiedLibrary(services, work.tenantId, ticket.jobId, libraryVersion);
    const source = await openSource(services, work.tenantId, copy ?? asked.library);
    const results = await resultBatch(recordsOfChunk(work.content, fieldNames), pKaReport(asked), source);
    const failed = results.filter(({ error }) => error).length;
    await jobs.finish(ticket, PREDICTION_VERSION, packChunk(results, fieldNames), failed);
  }

  /** Fails the job, unless another attempt may succeed. */
  private async failOrRethrow({ jobId, first }: Ticket, error: unknown): Promise<void> {
    const { jobs } = this.services.store;
    const known = asStoreError(error);
    if (known?.isPassing || this.stopping.signal.aborted) throw error;
    if (known) return jobs.stop(jobId, known.message);
    const attempts = (this.faults.get(`${jobId} ${first}`) ?? 0) + 1;
    this.faults.set(`${jobId} ${first}`, attempts);
    if (attempts < ATTEMPTS) throw error;
    const errorId = randomUUID();
    this.logger.error({ errorId, jobId, err: error }, "a job failed");
    await jobs.stop(jobId, `Internal error. The log has it as ${errorId}.`);
  }

  private async sweep(): Promise<void> {
    while (!this.stopping.signal.aborted) {
      await this.services.store.jobs.removeExpired().catch((error) => this.report(error));
      await this.pause(SWEEP_MS);
    }
  }

  /** Also waits, so that an outage fills neither the log nor a core. */
  private async report(error: unknown): Promise<void> {
    const known = asStoreError(error);
    this.logger.warn(
      known ? { code: known.code } : { err: error },
      known?.forOperator ?? "job work will be tried again",
    );
    await this.pause(PAUSE_AFTER_FAULT_MS);
  }

  private pause(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.stopping.signal }).catch(() => {});
  }
}
