import { RequestError } from "../errors.js";
import { costOf } from "./input-cost.js";

/** On whose behalf work is done. */
export interface Requester {
  readonly tenantId: string;
  /** True once nobody waits for the answer. Work that has not begun is then dropped. */
  readonly hasLeft?: () => boolean;
}

/** Interactive work goes first and can be refused. Bulk work waits, so its caller must limit what it sends. */
export type Priority = "interactive" | "bulk";

export interface QueueOptions {
  /** How many batches run at once. */
  readonly slots: number;
  /** Only one batch runs at a time until work of this cost has been handed out. */
  readonly costAlone: number;
  /** How many interactive inputs of one tenant may wait before more are refused. */
  readonly maxQueued: number;
}

interface Call {
  readonly client: Requester;
  readonly rank: number;
  readonly inputs: readonly unknown[];
  readonly perform: (batch: unknown[]) => Promise<unknown[]>;
  readonly resolve: (results: unknown[]) => void;
  readonly reject: (error: unknown) => void;
  readonly results: Promise<unknown[]>[];
  taken: number;
}

/** A tenant that has work waiting or running. */
interface Lane {
  /** In the order in which they will be served. */
  calls: Call[];
  running: number;
  /** Milliseconds of the workers' time. */
  spent: number;
}

/** Within a tenant, a request for a few molecules goes ahead of one for a thousand, and that ahead of a job. */
const RANK = { quick: 0, large: 1, bulk: 2 };
const QUICK_INPUTS = 32;
/**
 * A large batch spreads the cost of a message and a network call. A small one yields within about 30 ms, and is
 * used while another tenant makes quick calls.
 */
const BATCH_COST = { alone: 32, inCompany: 8 };
const COMPANY_MS = 60_000;
const INPUTS_PER_SLOT_SECOND = 400;

/** Cuts calls into batches by cost, and gives each free slot to the tenant that has had the least time. */
export class FairQueue {
  private readonly lanes = new Map<string, Lane>();
  /** The latest quick call of each of the two tenants that made one last. */
  private visits: { tenantId: string; at: number }[] = [];
  private running = 0;
  private costSoFar = 0;

  constructor(private readonly options: QueueOptions) {}

  get waitingBatches(): number {
    const calls = [...this.lanes.values()].flatMap(({ calls }) => calls);
    return calls.reduce(
      (sum, { inputs, taken }) => sum + Math.ceil((inputs.length - taken) / BATCH_COST.alone),
      0,
    );
  }

  /** Resolves with what `perform` gave for each of the inputs, of which there must be at least one. */
  add(client: Requester, priority: Priority, inputs: readonly unknown[], perform: Call["perform"]) {
    return new Promise<unknown[]>((resolve, reject) => {
      const { tenantId } = client;
      const rank = priority === "bulk" ? RANK.bulk : inputs.length > QUICK_INPUTS ? RANK.large : RANK.quick;
      const lane = this.lanes.get(tenantId) ?? this.openLane(tenantId);
      if (rank !== RANK.bulk) this.checkRoom(lane, inputs.length);
      if (rank === RANK.quick) {
        const other = this.visits.find((visit) => visit.tenantId !== tenantId);
        this.visits = [{ tenantId, at: performance.now() }, ...(other ? [other] : [])];
      }
      const call = { client, rank, inputs, perform, resolve, reject, results: [], taken: 0 };
      lane.calls.splice(lane.calls.findLastIndex((earlier) => earlier.rank <= rank) + 1, 0, call);
      this.fillSlots();
    });
  }

  /** A newcomer starts level with the others, so that idleness earns no credit. */
  private openLane(tenantId: string): Lane {
    const spent =
      this.lanes.size > 0 ? Math.min(...Array.from(this.lanes.values(), (lane) => lane.spent)) : 0;
    const lane = { calls: [], running: 0, spent };
    this.lanes.set(tenantId, lane);
    return lane;
  }

  private checkRoom({ calls }: Lane, count: number): void {
    const { maxQueued: limit, slots } = this.options;
    const queued = calls
      .filter(({ rank, client }) => rank !== RANK.bulk && !client.hasLeft?.())
      .reduce((sum, { inputs, taken }) => sum + inputs.length - taken, 0);
    if (queued === 0 || queued + count <= limit) return;
    const retryAfterSeconds = Math.ceil(queued / slots / INPUTS_PER_SLOT_SECOND);
    const message = `Too many of your molecules are waiting (the limit is ${limit}). Try again in ${retryAfterSeconds} s.`;
    throw new RequestError("OVERLOADED", message, { limit, retryAfterSeconds });
  }

  private fillSlots(): void {
    const { slots, costAlone } = this.options;
    while (this.running < (this.costSoFar < costAlone ? 1 : slots)) {
      let next: Lane | undefined;
      for (const [tenantId, lane] of this.lanes) {
        while (lane.calls[0]?.client.hasLeft?.()) lane.calls.shift()!.reject(abandoned());
        if (lane.calls.length + lane.running === 0) this.lanes.delete(tenantId);
        if (lane.calls.length > 0 && this.mayStart(lane) && !(next && next.spent < lane.spent)) next = lane;
      }
      if (!next) return;
      this.start(next);
    }
  }

  /** One large molecule cannot be cut into small batches, so in company a tenant's large ones leave a slot free. */
  private mayStart({ calls: [{ client, inputs, taken }], running }: Lane): boolean {
    const takesLastSlot = running > 0 && running === this.options.slots - 1;
    return !(takesLastSlot && this.hasCompany(client) && costOf(inputs[taken]) > BATCH_COST.inCompany);
  }

  private hasCompany({ tenantId }: Requester): boolean {
    return this.visits.some(
      (visit) => visit.tenantId !== tenantId && performance.now() - visit.at < COMPANY_MS,
    );
  }

  private start(lane: Lane): void {
    const [call] = lane.calls;
    const batch = this.takeBatch(call);
    const started = performance.now();
    lane.running++;
    this.running++;
    const results = call.perform(batch);
    call.results.push(results);
    if (call.taken === call.inputs.length) {
      lane.calls.shift();
      Promise.all(call.results).then((batches) => call.resolve(batches.flat()), call.reject);
    }
    void results
      .catch((error: unknown) => {
        lane.calls = lane.calls.filter((other) => other !== call);
        call.reject(error);
      })
      .then(() => {
        lane.spent += performance.now() - started;
        lane.running--;
        this.running--;
        this.fillSlots();
      });
  }

  private takeBatch(call: Call): unknown[] {
    const { client, inputs, taken: first } = call;
    const most = this.hasCompany(client) ? BATCH_COST.inCompany : BATCH_COST.alone;
    let cost = 0;
    for (; call.taken < inputs.length; call.taken++) {
      const own = costOf(inputs[call.taken]);
      if (cost > 0 && cost + own > most) break;
      cost += own;
    }
    this.costSoFar += cost;
    return inputs.slice(first, call.taken);
  }
}

function abandoned(): RequestError {
  return new RequestError("ABANDONED", "The request ended before this work began.");
}
