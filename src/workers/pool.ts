import { availableParallelism } from "node:os";
import type { MoleculeError } from "../errors.js";
import { FairQueue, type Requester, type Priority } from "./fair-queue.js";
import { Processes, type ProcessOptions } from "./processes.js";
import type { TaskInput, TaskName, TaskOutput } from "./task.js";

export type { Requester, Priority };

export interface PoolOptions extends ProcessOptions {
  /** The most processes. Each starts only when the others are busy. */
  readonly workers?: number;
  /** Leaves a small job to one process, as each further one spends seconds on starting and compiling. */
  readonly startsAlone?: boolean;
  /** How many interactive inputs of one tenant may wait before more are refused. */
  readonly maxQueued?: number;
}

/** Each process holds its own RDKit and network, so more by default would cost too much memory. */
const DEFAULT_WORKERS = Math.min(availableParallelism(), 4);
/** Bounds the memory of a run on a machine with many cores. */
const DEFAULT_WORKERS_FOR_FILES = Math.min(availableParallelism(), 8);
/** In drug-sized molecules. */
const SMALL_JOB = 4000;

/** For a command or a program with the machine to itself. A number that the user gave is taken as it is. */
export function workersForFiles(workers?: number, isKnownToBeLarge = false): PoolOptions {
  return workers ? { workers } : { workers: DEFAULT_WORKERS_FOR_FILES, startsAlone: !isKnownToBeLarge };
}

/** Runs RDKit and the network outside this process, with the time shared fairly between tenants. */
export class WorkerPool {
  /** The most processes that it will start. */
  readonly size: number;
  private readonly processes: Processes;
  private readonly queue: FairQueue;
  readonly client: Requester = { tenantId: "" };

  constructor(options: PoolOptions = {}) {
    this.size = options.workers ?? DEFAULT_WORKERS;
    this.processes = new Processes(this.size, options);
    this.queue = new FairQueue({
      slots: this.size,
      costAlone: options.startsAlone ? SMALL_JOB : 0,
      maxQueued: options.maxQueued ?? 5000 * this.size,
    });
  }

  get stats(): { workers: number; busyWorkers: number; queuedBatches: number } {
    return { ...this.processes.stats, queuedBatches: this.queue.waitingBatches };
  }

  /** The same pool, with all that is run through it counted as this client's. */
  onBehalfOf(client: Requester): WorkerPool {
    return Object.assign(Object.create(this) as WorkerPool, { client });
  }

  /** Gives a value or an error for each input, in order. */
  async run<Name extends TaskName>(
    name: Name,
    inputs: readonly TaskInput<Name>[],
    priority: Priority = "interactive",
  ): Promise<(TaskOutput<Name> | MoleculeError)[]> {
    if (inputs.length === 0) return [];
    const results = await this.queue.add(this.client, priority, inputs, (batch) =>
      this.processes.run(name, batch),
    );
    return results as (TaskOutput<Name> | MoleculeError)[];
  }

  /** Stops the processes. Work that has not finished is rejected. */
  close(): Promise<void> {
    return this.processes.close();
  }
}
