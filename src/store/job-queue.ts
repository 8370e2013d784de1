import type { Transaction } from "./client.js";

export interface ChunkKey {
  jobId: string;
  first: number;
}

/** One runner's hold on a chunk. */
export interface Ticket extends ChunkKey {
  /** The chunk needs no more work. */
  discard(): Promise<void>;
  /** The chunk is to be tried again. */
  giveBack(): Promise<void>;
}

/**
 * Hands out each waiting chunk at least once, the lowest turn first. A chunk's turn is its job's
 * `firstTurn + stride × first`. A job joins just behind the turn that is being served, so jobs advance side by
 * side whatever their size and age. Its stride is its tenant's number of unfinished jobs, so that splitting
 * a file gains little, and is larger still where its chunks hold few records.
 */
export interface JobQueue {
  add(transaction: Transaction, chunks: readonly (ChunkKey & { turn: number })[]): Promise<void>;
  take(): Promise<Ticket | undefined>;
  close(): Promise<void>;
}

/** Adds the chunks of every unfinished job to a queue that was found empty, as after an upgrade. */
export type Refill = (queue: JobQueue, transaction: Transaction) => Promise<void>;

/** A job is deleted this long after it was submitted. */
export const KEEP_JOBS_DAYS = 30;
