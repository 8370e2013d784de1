import type { IncomingHttpHeaders } from "node:http";
import { LRUCache } from "lru-cache";
import { RateLimiterMemory, type RateLimiterRes } from "rate-limiter-flexible";
import type { ApiKeys } from "../store/api-keys.js";
import { LOCAL_TENANT } from "../store/index.js";
import { RecentAnswer } from "../store/recent-answer.js";
import { Refusal } from "./refusal.js";
import type { Settings } from "./settings.js";

export interface Caller {
  tenantId: string;
  /** Absent for the keyless user of a loopback server. */
  keyId?: string;
}

/** Says who is calling, and holds each key to its rate. */
export class Gatekeeper {
  private readonly holders = new LRUCache<string, RecentAnswer<Caller | undefined>>({ max: 1000 });
  private readonly rates: RateLimiterMemory;
  private readonly keyMade = new RecentAnswer(() => this.keys.anyEverMade());

  constructor(
    private readonly keys: ApiKeys,
    private readonly settings: Settings,
  ) {
    this.rates = new RateLimiterMemory({ points: settings.requestsPerMinute, duration: 60 });
  }

  async admit({ authorization }: IncomingHttpHeaders): Promise<Caller> {
    if (authorization === undefined && !(await this.requiresKeys())) return { tenantId: LOCAL_TENANT };
    const key = /^Bearer +(\S+)$/i.exec(authorization ?? "")?.[1];
    if (!key) throw new Refusal(401, "UNAUTHENTICATED", 'Send an API key as "Authorization: Bearer KEY".');
    const caller = await this.holderOf(key);
    if (!caller?.keyId) throw new Refusal(401, "UNAUTHENTICATED", "This API key is unknown or was revoked.");
    await this.count(caller, 1);
    return caller;
  }

  /** A proxy on this machine can make any stranger look local, so the first key closes the server. */
  async requiresKeys(): Promise<boolean> {
    if (this.settings.requireKeys !== "once made") return this.settings.requireKeys;
    return this.keyMade.get();
  }

  /** Counts requests against the rate of the caller's key. */
  async count({ keyId }: Caller, requests: number): Promise<void> {
    if (!keyId) return;
    await this.rates.consume(keyId, requests).catch(({ msBeforeNext }: RateLimiterRes) => {
      const limit = this.settings.requestsPerMinute;
      const retryAfterSeconds = Math.max(1, Math.ceil(msBeforeNext / 1000));
      const message = `A key may make ${limit} requests a minute. Try again in ${retryAfterSeconds} s.`;
      throw new Refusal(429, "RATE_LIMITED", message, { limit, retryAfterSeconds });
    });
  }

  private holderOf(key: string): Promise<Caller | undefined> {
    let holder = this.holders.get(key);
    if (!holder) this.holders.set(key, (holder = new RecentAnswer(() => this.keys.holderOf(key))));
    return holder.get();
  }
}
