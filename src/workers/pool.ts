import { availableParallelism } from "node:os";
import PQueue from "p-queue";
import workerpool from "workerpool";
import { InputError } from "../chem/input-error.js";
import { packagePath } from "../package-path.js";
import { CalculationError, RequestError, type MoleculeError } from "../errors.js";
import type { Outcome, TaskInput, TaskName, TaskOutput } from "./task.js";

/** Interactive work goes first and can be refused. Bulk work waits, so its caller must limit what it sends. */
export type Priority = "interactive" | "bulk";

export interface PoolOptions {
  /** The most processes. Each starts only when the others are busy. */
  readonly workers?: number;
  /** How long one batch may take, with the start of its process on a busy machine. */
  readonly timeoutMs?: number;
  /** How many interactive inputs may wait before more are refused. */
  readonly maxQueued?: number;
  /** Told of each failure that is not the input's fault. */
  readonly onFault?: (error: Error) => void;
  /** Another worker program, for tests of the pool itself. */
  readonly script?: string;
}

/** Large enough to spread the cost of a message and a network call, small enough to yield within 0.1 s. */
const BATCH_SIZE = 32;
/** Each process holds its own RDKit and network, so more by default would cost too much memory. */
const DEFAULT_WORKERS = Math.min(availableParallelism(), 4);
/** V8's defaults suit one large process. These save memory, and keep it from optimising all of RDKit. */
const SMALL_PROCESS = [
  "--max-semi-space-size=8",
  "--max-old-space-size=512",
  "--v8-pool-size=1",
  "--wasm-tiering-budget=100000000",
];
const INPUTS_PER_WORKER_SECOND = 400;

/**
 * Runs RDKit and the network in child processes. Threads would not do: stopping one in the middle of a
 * network call aborts the whole process.
 */
export class WorkerPool {
  private readonly pool: workerpool.Pool;
  // workerpool's own queue has no priorities, and stalls after a crash until the next task arrives.
  private readonly queue: PQueue;
  private readonly script: string;
  private readonly timeoutMs: number;
  private readonly maxQueued: number;
  private queued = 0;
  private isClosed = false;

  constructor(private readonly options: PoolOptions = {}) {
    const workers = options.workers ?? DEFAULT_WORKERS;
    this.script = options.script ?? packagePath("dist/workers/process/main.js");
    this.timeoutMs = options.timeoutMs ?? 60_000;
    this.maxQueued = options.maxQueued ?? 5000 * workers;
    this.queue = new PQueue({ concurrency: workers });
    this.pool = workerpool.pool(this.script, {
      workerType: "process",
      maxWorkers: workers,
      forkOpts: { serialization: "advanced", execArgv: SMALL_PROCESS },
      workerTerminateTimeout: 200,
      // Keeps whatever RDKit prints, which can quote a structure, out of our output and logs.
      emitStdStreams: true,
    });
  }

  /** The most processes that it will start. */
  get size(): number {
    return this.queue.concurrency;
  }

  get stats(): { workers: number; busyWorkers: number; queuedBatches: number } {
    const { totalWorkers, busyWorkers } = this.pool.stats();
    return { workers: totalWorkers, busyWorkers, queuedBatches: this.queue.size };
  }

  /** Gives a value or an error for each input, in order. */
  async run<Name extends TaskName>(
    name: Name,
    inputs: readonly TaskInput<Name>[],
    priority: Priority = "interactive",
  ): Promise<(TaskOutput<Name> | MoleculeError)[]> {
    if (inputs.length === 0) return [];
    const counted = priority === "interactive" ? inputs.length : 0;
    if (counted > 0 && this.queued > 0 && this.queued + counted > this.maxQueued) throw this.overloaded();
    // A request for a few molecules also goes ahead of a request for a thousand.
    const rank = priority === "bulk" ? 0 : inputs.length > BATCH_SIZE ? 1 : 2;
    const batches = Array.from({ length: Math.ceil(inputs.length / BATCH_SIZE) }, (_, batch) =>
      inputs.slice(batch * BATCH_SIZE, (batch + 1) * BATCH_SIZE),
    );
    this.queued += counted;
    try {
      const results = await Promise.all(batches.map((batch) => this.runBatch(name, batch, rank, false)));
      return results.flat() as (TaskOutput<Name> | MoleculeError)[];
    } finally {
      this.queued -= counted;
    }
  }

  /** Stops the processes. Work that has not finished is rejected. */
  async close(): Promise<void> {
    this.isClosed = true;
    await this.pool.terminate(true);
  }

  /** When a worker dies or hangs, each input of its batch is tried alone, so only the culprit fails. */
  private async runBatch(
    name: string,
    batch: unknown[],
    priority: number,
    isRetry: boolean,
  ): Promise<unknown[]> {
    try {
      const outcomes = await this.queue.add(() => this.perform(name, batch), { priority });
      return outcomes.map((outcome) => this.resultOf(outcome));
    } catch (error) {
      const hasHung = error instanceof workerpool.Promise.TimeoutError;
      if (this.isClosed || !(hasHung || error instanceof workerpool.TerminateError)) throw error;
      if (!isRetry && !(hasHung && batch.length === 1)) {
        if (!hasHung) await this.checkWorkersStart(name, priority);
        return (await Promise.all(batch.map((input) => this.runBatch(name, [input], priority, true)))).flat();
      }
      this.options.onFault?.(error);
      const limit = `This molecule took more than the limit of ${this.timeoutMs / 1000} s.`;
      return [hasHung ? new CalculationError("TIMEOUT", limit) : failed()];
    }
  }

  /** A broken installation must not read as so many bad molecules. */
  private async checkWorkersStart(name: string, priority: number): Promise<void> {
    await this.queue
      .add(() => this.perform(name, []), { priority })
      .catch((cause: unknown) => {
        throw new Error(`A worker process could not start. To see why, run: node ${this.script}`, { cause });
      });
  }

  private async perform(name: string, batch: unknown[]): Promise<Outcome<unknown>[]> {
    if (this.isClosed) throw new Error("The worker pool is closed.");
    return (await this.pool.exec("perform", [name, batch]).timeout(this.timeoutMs)) as Outcome<unknown>[];
  }

  private resultOf(outcome: Outcome<unknown>): unknown {
    if ("value" in outcome) return outcome.value;
    if ("refusal" in outcome) return new InputError(outcome.refusal.code, outcome.refusal.message);
    this.options.onFault?.(outcome.fault);
    return failed();
  }

  private overloaded(): RequestError {
    const retryAfterSeconds = Math.ceil(this.queued / this.size / INPUTS_PER_WORKER_SECOND);
    const message = `Too many molecules are waiting (the limit is ${this.maxQueued}). Try again in ${retryAfterSeconds} s.`;
    return new RequestError("OVERLOADED", message, { limit: this.maxQueued, retryAfterSeconds });
  }
}

function failed(): CalculationError {
  return new CalculationError("PREDICTION_FAILED", "The calculation failed on this molecule.");
}
