import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

/** A request that takes this long has hung. */
const TIMEOUT_MS = 120_000;

/** On node:http, because fetch takes more CPU time than the server that it is timing. */
export class Client {
  #agent = new Agent({ keepAlive: true });

  /** @param {string} url @param {string} [key] */
  constructor(url, key) {
    this.url = url;
    this.authorization = key ? { authorization: `Bearer ${key}` } : {};
  }

  /** Aborts the requests in progress. */
  hangUp() {
    this.#agent.destroy();
  }

  /** A POST if there is a body. @param {string} path @param {string | Buffer} [body] */
  async send(path, body) {
    const response = await this.open(path, body);
    return { status: /** @type {number} */ (response.statusCode), body: await text(response) };
  }

  /** As `send`, with the answer yet to be read. @param {string} path @param {string | Buffer} [body] */
  async open(path, body) {
    const outgoing = request(this.url + path, {
      method: body === undefined ? "GET" : "POST",
      headers: {
        "content-type": path === "/graphql" ? "application/json" : "application/octet-stream",
        ...this.authorization,
      },
      agent: this.#agent,
      timeout: TIMEOUT_MS,
    });
    outgoing.on("timeout", () => outgoing.destroy(new Error(`No answer at ${path} in ${TIMEOUT_MS} ms.`)));
    // A failure after the answer has begun shows in reading the answer.
    outgoing.on("error", () => {});
    const [response] = await once(outgoing.end(body), "response");
    return /** @type {import("node:http").IncomingMessage} */ (response);
  }

  /** @param {string} query @param {object} [variables] */
  async ask(query, variables) {
    const { status, body } = await this.send("/graphql", JSON.stringify({ query, variables }));
    return { status, ...JSON.parse(body) };
  }

  /** The data of an answer that must have no errors. @param {string} query @param {object} [variables] */
  async query(query, variables) {
    const { data, errors } = await this.ask(query, variables);
    if (errors) throw new Error(JSON.stringify(errors[0]));
    return data;
  }

  /** @param {string[]} structures @returns {Promise<string>} the job's id */
  async upload(structures) {
    const { status, body } = await this.send("/jobs", structures.join("\n"));
    if (status !== 202) throw new Error(body);
    return JSON.parse(body).id;
  }

  /** @param {string} id @returns {Promise<{ status: string, done: number, failed: number }>} */
  async job(id) {
    return (await this.query("query ($id: ID!) { job(id: $id) { status done failed } }", { id })).job;
  }

  /** Resolves when the job has this many results, or all of them. @param {string} id */
  async untilDone(id, count = Infinity) {
    for (let known = -1, since = 0; ; await sleep(50)) {
      const job = await this.job(id);
      if (job.status === "COMPLETED" || job.done >= count) return job;
      if (job.done > known) [known, since] = [job.done, Date.now()];
      if (!["QUEUED", "RUNNING"].includes(job.status) || Date.now() - since > TIMEOUT_MS) {
        throw new Error(`The job has stopped at ${job.done} results, as ${job.status}.`);
      }
    }
  }
}

/**
 * Calls `work` on each item, with `lanes` calls in progress.
 * @template T
 * @param {Iterable<T>} items @param {number} lanes @param {(item: T) => Promise<unknown>} work
 */
export async function inLanes(items, lanes, work) {
  const shared = items[Symbol.iterator]();
  const lane = async () => {
    for (let next = shared.next(); !next.done; next = shared.next()) await work(next.value);
  };
  await Promise.all(Array.from({ length: lanes }, lane));
}

/** @template T @param {T[]} items @param {number} size */
export function batchesOf(items, size) {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, n) =>
    items.slice(n * size, (n + 1) * size),
  );
}
