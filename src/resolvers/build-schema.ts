import "reflect-metadata";
import { isObjectType, type GraphQLSchema } from "graphql";
import { buildSchemaSync } from "type-graphql";
import { rethrow } from "./errors.js";
import { resolvers } from "./index.js";
import { type Field, plainResolver } from "./plain-resolver.js";

export function buildSchema(): GraphQLSchema {
  const schema = buildSchemaSync({ resolvers, validate: false });
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || type.name.startsWith("__")) continue;
    for (const field of Object.values(type.getFields()) as Field[]) adapt(type.name, field);
  }
  return schema;
}

/**
 * Lets resolvers throw the pipeline's own errors, and take a null argument as its default. A type-graphql
 * middleware would do the same at several times the cost, by making every field asynchronous.
 */
function adapt(typeName: string, field: Field): void {
  const resolve = plainResolver(typeName, field) ?? field.resolve;
  if (!resolve) return;
  const defaulted = field.args.filter(({ defaultValue }) => defaultValue !== undefined);
  field.resolve = (source, args, context, info) => {
    for (const { name, defaultValue } of defaulted) args[name] ??= defaultValue;
    try {
      const result = resolve(source, args, context, info);
      return result instanceof Promise ? result.catch(rethrow) : result;
    } catch (error) {
      return rethrow(error);
    }
  };
}
