import { execute, GraphQLError, type DocumentNode, type ExecutionResult } from "graphql";
import type { CompiledQuery } from "graphql-jit";
import type { Logger } from "pino";
import type { Requester } from "../workers/pool.js";
import type { Answer } from "./answer.js";
import { compile } from "./compile.js";
import { CostMeter, type Operation, type Tally } from "./cost.js";
import { publicFieldErrors } from "./errors.js";
import type { Metrics } from "./metrics.js";
import { Pacer } from "./pacer.js";
import { Refusal } from "./refusal.js";
import { running } from "./running-fields.js";

/** What the server itself keeps in the resolvers' context. Each operation of a batch has a shallow copy. */
export interface RequestContext extends Required<Requester> {
  readonly tally: Tally;
  readonly answer: Answer;
}

/** Compiling takes milliseconds, which only a repeated or a large query wins back. */
const COMPILE_FROM_COST = 5000;
/**
 * The requests in progress may together cost this many times the limit for one, which bounds memory. Beyond
 * that, each tenant still has room for one.
 */
const LARGEST_REQUESTS_AT_ONCE = 8;

/** Runs validated operations within their cost, compiled where that pays, and masks their errors. */
export class Executor {
  /** By operation name; null after a first run. An entry lives as long as Apollo keeps the document. */
  private readonly compiled = new WeakMap<DocumentNode, Map<string | undefined, CompiledQuery | null>>();
  private costInProgress = 0;
  private readonly costByTenant = new Map<string, number>();

  constructor(
    private readonly maxCost: number,
    private readonly logger: Logger,
    private readonly metrics: Metrics,
  ) {}

  async run(operation: Operation, context: RequestContext): Promise<ExecutionResult> {
    let meter: CostMeter;
    try {
      meter = new CostMeter(operation, this.maxCost, context.tally);
    } catch (error) {
      return { errors: publicFieldErrors([asBadInput(error)], this.logger) };
    }
    const { cost } = meter;
    const { tenantId } = context;
    const isFull = this.costInProgress + cost > this.maxCost * LARGEST_REQUESTS_AT_ONCE;
    if (isFull && (this.costByTenant.get(tenantId) ?? 0) + cost > this.maxCost) {
      const message = "The server has all the work that it can hold. Try again shortly.";
      return { errors: [new Refusal(503, "OVERLOADED", message, { retryAfterSeconds: 1 })] };
    }
    this.metrics.molecules.inc(meter.molecules);
    this.hold(tenantId, cost);
    try {
      const { data: whole, errors } = await this.executeUnlessStopped(operation, context, meter);
      if (meter.refusal) return { errors: [meter.refusal] };
      const data = whole && context.answer.hold(whole, meter.cost);
      return errors ? { data, errors: publicFieldErrors(errors, this.logger) } : { data };
    } finally {
      this.hold(tenantId, -cost);
    }
  }

  private hold(tenantId: string, cost: number): void {
    this.costInProgress += cost;
    const own = (this.costByTenant.get(tenantId) ?? 0) + cost;
    if (own > 0) this.costByTenant.set(tenantId, own);
    else this.costByTenant.delete(tenantId);
  }

  /** A large operation ends at its next step once it is refused, or its caller has left. */
  private executeUnlessStopped(operation: Operation, context: RequestContext, meter: CostMeter) {
    return new Promise<ExecutionResult>((resolve, reject) => {
      const pacer = new Pacer(() => {
        if (!meter.refusal && !context.hasLeft()) return true;
        resolve({ data: null });
        return false;
      });
      running.set(context, { meter, pacer });
      Promise.resolve(this.execute(operation, context, meter.cost)).then(resolve, reject);
    });
  }

  private execute(operation: Operation, contextValue: object, cost: number) {
    const { schema, document, operationName, variables } = operation;
    const query = this.compiledQuery(operation, cost);
    return query
      ? query.query(undefined, contextValue, variables)
      : execute({ schema, document, operationName, contextValue, variableValues: variables });
  }

  private compiledQuery({ schema, document, operationName }: Operation, cost: number): CompiledQuery | null {
    const byName = this.compiled.getOrInsertComputed(document, () => new Map());
    let query = byName.get(operationName) ?? null;
    if (!query && (byName.has(operationName) || cost >= COMPILE_FROM_COST))
      query = compile(schema, document, operationName);
    byName.set(operationName, query);
    return query;
  }
}

/** Costing is the first step to read the variables, so its GraphQL errors are the caller's. */
function asBadInput(error: unknown): GraphQLError {
  if (error instanceof Refusal) return error;
  if (!(error instanceof GraphQLError)) return new GraphQLError("", { originalError: error as Error });
  return new GraphQLError(error.message, { nodes: error.nodes, extensions: { code: "BAD_USER_INPUT" } });
}
