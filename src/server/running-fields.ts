import {
  defaultFieldResolver,
  getNamedType,
  getNullableType,
  isListType,
  isObjectType,
  type GraphQLField,
  type GraphQLResolveInfo,
  type GraphQLSchema,
} from "graphql";
import { hasTime } from "../taking-turns.js";
import type { CostMeter } from "./cost.js";
import type { Pacer } from "./pacer.js";

/** Work of up to this cost takes about a millisecond, and is done in one go. */
const SMALL_COST = 2000;

/** Each running operation, by its context. */
export const running = new WeakMap<object, { meter: CostMeter; pacer: Pacer }>();
const watchedSchemas = new WeakSet<GraphQLSchema>();

/** Makes every list report its length to the operation's meter, and a large operation go at its pacer's pace. */
export function watchFields(schema: GraphQLSchema): void {
  if (watchedSchemas.has(schema)) return;
  watchedSchemas.add(schema);
  // The introspection types belong to graphql-js, which limits their nesting itself.
  const ownTypes = Object.values(schema.getTypeMap()).filter(({ name }) => !name.startsWith("__"));
  ownTypes
    .filter(isObjectType)
    .flatMap((type) => Object.values(type.getFields()))
    .forEach(watch);
}

function watch(field: GraphQLField<unknown, object>): void {
  const isList = isListType(getNullableType(field.type));
  const hasFields = isObjectType(getNamedType(field.type));
  if (!isList && !(hasFields && field.resolve)) return;
  const { resolve = defaultFieldResolver } = field;

  field.resolve = (source, args, context, info: GraphQLResolveInfo) => {
    const operation = running.get(context);
    if (!operation) return resolve(source, args, context, info);
    const { meter, pacer } = operation;
    const mustWait = () => meter.cost > SMALL_COST && !hasTime();
    const complete = (value: unknown): unknown => {
      if (!isList || !Array.isArray(value)) return value;
      const cost = meter.countList(value.length, info);
      return hasFields && cost > SMALL_COST ? value.map((item: unknown) => pacer.later(item)) : value;
    };
    const begin = () => {
      meter.check();
      const value = resolve(source, args, context, info);
      if (!(value instanceof Promise)) return complete(value);
      // A loader gives a thousand fields their values at the same moment.
      return value.then((loaded: unknown) =>
        mustWait() ? pacer.later(loaded).then(complete) : complete(loaded),
      );
    };
    return mustWait() ? pacer.later(null).then(begin) : begin();
  };
}
