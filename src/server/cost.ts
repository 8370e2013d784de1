import {
  getNamedType,
  getNullableType,
  getOperationAST,
  isLeafType,
  isListType,
  Kind,
  type DocumentNode,
  type FieldNode,
  type GraphQLResolveInfo,
  type GraphQLSchema,
} from "graphql";
import { getComplexity, type ComplexityEstimatorArgs } from "graphql-query-complexity";
import { MAX_CURVE_POINTS } from "../prediction/limits.js";
import { LIMITS, overLimit } from "./limits.js";
import { Refusal } from "./refusal.js";

/**
 * A field costs 1. These cost more, as they draw a structure, query the database or work through a whole
 * data set. The key is a field's name, or `Type.field`.
 */
const WEIGHTS = new Map([
  ["Microstate.smiles", 10],
  ["molblock", 50],
  ["svg", 300],
  ["correction", 100],
  ["at", 30],
  ["Library.measurements", 20],
  ["Library.written", 20],
  ["Library.lipophilicity", 20],
  ["Library.writtenLipophilicity", 20],
  ["library", 100],
  ["job", 2000],
  ["jobs", 2000],
  ["jobCount", 2000],
  ["storage", 200_000],
  ["Job.results", 20],
  ["updateMeasurement", 2000],
  ["updateLipophilicity", 2000],
  ["deleteMeasurements", 2000],
  ["renameLibrary", 2000],
  ["deleteLibrary", 2000],
  ["cancelJob", 2000],
  ["deleteJob", 2000],
  ["evaluate", 200_000],
  ["addMeasurements", 200_000],
  ["addLipophilicity", 200_000],
  ["importMeasurements", 200_000],
  ["addDataset", 200_000],
  ["Evaluation.csv", 20_000],
  ["Library.csv", 200_000],
  ["submitJob", 200_000],
]);

/** Assumed for a list until its length is known: the microstates of a typical drug. */
const TYPICAL_LENGTH = 8;
/** Assumed for a list of curves. Each has hundreds of points, so a generous guess would refuse too much. */
const FEWEST_CURVES = 2;
/** The types whose lists of numbers run parallel to a grid of pH values. */
const CURVE_TYPE = /Curves?$/;

/** The arguments by which a query names molecules. */
const MOLECULE_ARGUMENTS = ["structure", "structures", "inchiKey", "inchiKeys"];

export interface Operation {
  schema: GraphQLSchema;
  document: DocumentNode;
  operationName?: string;
  variables?: Record<string, unknown>;
}

/** What the operations of one HTTP request have asked for so far. A batch shares the limits of one request. */
export class Tally {
  cost = 0;
  molecules = 0;
  selections = 0;
  aliases = 0;
}

interface Estimate {
  readonly shape?: string;
  readonly cost: number;
  readonly own: Tally;
  readonly lists: Map<FieldNode, { assumedLength: number; itemCost: number }>;
}

/** An estimate is a sixth of the time of a lookup, and a client sends one query again and again. */
const lastEstimates = new WeakMap<DocumentNode, Estimate>();

/** All that an estimate depends on besides the document. Undefined with an input object or an enum's name. */
function shapeOf({ document, operationName, variables = {} }: Operation): string | undefined {
  let shape = JSON.stringify(operationName ?? null);
  for (const { variable, type } of getOperationAST(document, operationName)?.variableDefinitions ?? []) {
    let named = type;
    while (named.kind !== Kind.NAMED_TYPE) named = named.type;
    const value = variables[variable.name.value];
    const items: unknown[] = Array.isArray(value) ? value : [value];
    if (value == null || typeof value === "number" || typeof value === "boolean") shape += ` ${value}`;
    else if (named.name.value === "String" && items.every((item) => typeof item === "string"))
      shape += items === value ? ` [${items.length}]` : " text";
    else return undefined;
  }
  return shape;
}

const COUNTED = ["molecules", "selections", "aliases"] as const;

/**
 * The cost of one operation, in which a list multiplies all that is asked of its items.
 *
 * The estimate refuses most oversized queries before any work. But no guess at a length suits both
 * aspirin and a peptide, and nesting raises the error to a power. So as each list is resolved its real
 * length replaces the guess, and the operation is stopped once the total passes the limit.
 */
export class CostMeter {
  cost = 0;
  refusal?: Refusal;
  private own = new Tally();
  /** Of the smallest grid in the operation. */
  private points?: number;
  private lists: Estimate["lists"] = new Map();

  /** Throws a Refusal for a request past a limit, and a GraphQLError for variables that do not fit. */
  constructor(
    operation: Operation,
    private readonly limit: number,
    private readonly tally: Tally,
  ) {
    const shape = shapeOf(operation);
    let known = lastEstimates.get(operation.document);
    if (shape === undefined || known?.shape !== shape) {
      let cost = this.estimate(operation);
      // A field is costed after those within it, so only a second pass knows how long the curves are.
      if (this.points !== undefined) cost = this.estimate(operation);
      lastEstimates.set(operation.document, (known = { shape, cost, own: this.own, lists: this.lists }));
    }
    const { cost } = known;
    ({ own: this.own, lists: this.lists } = known);
    for (const name of COUNTED) {
      const total = tally[name] + this.own[name];
      if (total > LIMITS[name].most) throw overLimit(name, total);
    }
    this.add(cost);
    for (const name of COUNTED) tally[name] += this.own[name];
  }

  get molecules(): number {
    return this.own.molecules;
  }

  /** Throws if the operation has passed its limit. */
  check(): void {
    if (this.refusal) throw this.refusal;
  }

  /** Gives the cost of the list, and throws if that takes the operation past its limit. */
  countList(length: number, { fieldNodes }: GraphQLResolveInfo): number {
    this.check();
    let cost = 0;
    for (const node of fieldNodes) {
      const list = this.lists.get(node);
      if (!list) continue;
      this.add((length - list.assumedLength) * list.itemCost);
      cost += length * list.itemCost;
    }
    return cost;
  }

  private add(cost: number): void {
    const actual = this.tally.cost + cost;
    if (actual > this.limit) {
      const message =
        `A request may cost at most ${this.limit}, and this one costs ${actual} or more. ` +
        "Ask for fewer molecules, drawings, points of curves or nested lists at a time.";
      throw (this.refusal = new Refusal(400, "QUERY_TOO_COSTLY", message, { limit: this.limit, actual }));
    }
    this.cost += cost;
    this.tally.cost = actual;
  }

  private estimate({ schema, document, operationName, variables }: Operation): number {
    const queryType = schema.getQueryType();
    this.own = new Tally();
    try {
      return getComplexity({
        schema,
        query: document,
        operationName,
        variables,
        maxQueryNodes: LIMITS.selections.most + 1,
        estimators: [(field) => this.estimateField(field, field.type === queryType)],
      });
    } catch (error) {
      throw (error as Error).message.includes("maximum allowed number of nodes")
        ? overLimit("selections")
        : error;
    }
  }

  private estimateField(
    { type, field, node, args, childComplexity }: ComplexityEstimatorArgs,
    isRoot: boolean,
  ): number {
    const molecules = isRoot ? countMolecules(args) : undefined;
    this.own.molecules += molecules ?? 0;
    this.own.selections++;
    if (node.alias) this.own.aliases++;
    const points = countPoints(args);
    if (points !== undefined) this.points = Math.min(points, this.points ?? Infinity);

    const weight = WEIGHTS.get(`${type.name}.${field.name}`) ?? WEIGHTS.get(field.name) ?? 1;
    const itemCost = weight + childComplexity;
    if (!isListType(getNullableType(field.type))) return itemCost;
    const curveLength = () => (isLeafType(getNamedType(field.type)) ? this.points : FEWEST_CURVES);
    const assumedLength = (CURVE_TYPE.test(type.name) ? curveLength() : molecules) ?? TYPICAL_LENGTH;
    this.lists.set(node, { assumedLength, itemCost });
    return 1 + assumedLength * itemCost;
  }
}

function countMolecules(args: Record<string, unknown>): number | undefined {
  const named = MOLECULE_ARGUMENTS.map((name) => args[name]).find((value) => value != null);
  if (named === undefined) return undefined;
  return Array.isArray(named) ? named.length : 1;
}

/** The points of the grid that these arguments ask for, if they ask for one that will be allowed. */
function countPoints({ min, max, step }: Record<string, unknown>): number | undefined {
  if (typeof min !== "number" || typeof max !== "number" || typeof step !== "number") return undefined;
  const points = Math.floor((max - min) / step) + 1;
  return points >= 1 && points <= MAX_CURVE_POINTS ? points : 1;
}
