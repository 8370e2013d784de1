import workerpool from "workerpool";
import { InputError } from "../chem/input-error.js";
import { CalculationError } from "../errors.js";
import { packagePath } from "../package-path.js";
import type { Outcome } from "./task.js";

export interface ProcessOptions {
  /** How long one batch may take, with the start of its process on a busy machine. */
  readonly timeoutMs?: number;
  /** Told of each failure that is not the input's fault. */
  readonly onFault?: (error: Error) => void;
  /** Another worker program, for tests of the pool itself. */
  readonly script?: string;
}

/** V8's defaults suit one large process. These save memory. */
const SMALL_PROCESS = ["--max-semi-space-size=16", "--max-old-space-size=512", "--v8-pool-size=1"];

/**
 * Runs batches in child processes. Threads would not do: stopping one in the middle of a network call aborts
 * the whole process. Run no more batches at once than there may be processes, as workerpool's own queue stalls
 * after a crash until the next task arrives.
 */
export class Processes {
  private readonly pool: workerpool.Pool;
  private readonly script: string;
  private readonly timeoutMs: number;
  private isClosed = false;

  constructor(
    most: number,
    private readonly options: ProcessOptions,
  ) {
    this.script = options.script ?? packagePath("dist/bundle/worker.js");
    this.timeoutMs = options.timeoutMs ?? 60_000;
    this.pool = workerpool.pool(this.script, {
      workerType: "process",
      maxWorkers: most,
      forkOpts: { serialization: "advanced", execArgv: SMALL_PROCESS },
      // A worker holds nothing that must be saved, so one that is busy or still starting is not waited for.
      workerTerminateTimeout: 10,
      // Keeps whatever RDKit prints, which can quote a structure, out of our output and logs.
      emitStdStreams: true,
    });
  }

  get stats(): { workers: number; busyWorkers: number } {
    const { totalWorkers, busyWorkers } = this.pool.stats();
    return { workers: totalWorkers, busyWorkers };
  }

  /** When a worker dies or hangs, each input of its batch is tried alone, so only the culprit fails. */
  async run(name: string, batch: unknown[], isRetry = false): Promise<unknown[]> {
    try {
      return (await this.perform(name, batch)).map((outcome) => this.resultOf(outcome));
    } catch (error) {
      const hasHung = error instanceof workerpool.Promise.TimeoutError;
      if (this.isClosed || !(hasHung || error instanceof workerpool.TerminateError)) throw error;
      if (!isRetry && !(hasHung && batch.length === 1)) {
        if (!hasHung) await this.checkWorkersStart(name);
        const results = [];
        for (const input of batch) results.push(...(await this.run(name, [input], true)));
        return results;
      }
      this.options.onFault?.(error);
      const limit = `This molecule took more than the limit of ${this.timeoutMs / 1000} s.`;
      return [hasHung ? new CalculationError("TIMEOUT", limit) : failed()];
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.pool.terminate(true);
  }

  /** A broken installation must not read as so many bad molecules. */
  private async checkWorkersStart(name: string): Promise<void> {
    await this.perform(name, []).catch((cause: unknown) => {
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
}

function failed(): CalculationError {
  return new CalculationError("PREDICTION_FAILED", "The calculation failed on this molecule.");
}
