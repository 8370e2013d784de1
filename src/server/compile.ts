import {
  GraphQLError,
  GraphQLNonNull,
  GraphQLScalarType,
  isObjectType,
  type DocumentNode,
  type GraphQLSchema,
} from "graphql";
import { compileQuery, isCompiledQuery, type CompiledQuery } from "graphql-jit";

/** Stands in for `[Float!]!`, and gives the same JSON. */
const WHOLE_LIST = new GraphQLNonNull(
  new GraphQLScalarType({
    name: "WholeFloatList",
    serialize(list) {
      if (Array.isArray(list) && list.every(Number.isFinite)) return list as number[];
      throw new GraphQLError("A list of Float holds something other than a finite number.");
    },
  }),
);

/**
 * Null if the query cannot be compiled. graphql-jit makes closures and a boxed copy for each item of a list, and
 * collecting those of a large request's curves would hold up all others. So while it compiles, which is when it
 * reads the fields' types, a list of numbers passes for a single value.
 */
export function compile(
  schema: GraphQLSchema,
  document: DocumentNode,
  operationName?: string,
): CompiledQuery | null {
  const lists = Object.values(schema.getTypeMap())
    .filter(isObjectType)
    .flatMap((type) => Object.values(type.getFields()))
    .filter(({ type }) => String(type) === "[Float!]!")
    .map((field) => ({ field, type: field.type }));
  try {
    for (const { field } of lists) field.type = WHOLE_LIST;
    const result = compileQuery(schema, document, operationName);
    return isCompiledQuery(result) ? result : null;
  } finally {
    for (const { field, type } of lists) field.type = type;
  }
}
