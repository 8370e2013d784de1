import { getNamedType, isLeafType, type GraphQLField } from "graphql";
import { getMetadataStorage } from "type-graphql";

export type Field = GraphQLField<unknown, unknown, Record<string, unknown>>;
type Resolve = NonNullable<Field["resolve"]>;

/**
 * Calls the method behind a `@Computed` field directly, unless it takes an input object. type-graphql awaits each
 * argument's validation even when that is off, which makes every field with an argument asynchronous.
 */
export function plainResolver(typeName: string, field: Field): Resolve | undefined {
  const { fieldResolvers, objectTypes, params } = getMetadataStorage();
  const owner = objectTypes.find(({ name }) => name === typeName)?.target;
  const resolver = fieldResolvers.find(
    (each) => each.kind === "external" && each.schemaName === field.name && each.getObjectType?.() === owner,
  );
  if (!resolver || !field.args.every(({ type }) => isLeafType(getNamedType(type)))) return undefined;

  const { target, methodName } = resolver;
  const readers: Resolve[] = [];
  for (const param of params.filter((each) => each.target === target && each.methodName === methodName)) {
    if (param.kind === "root") readers[param.index] = (root) => root;
    else if (param.kind === "arg") readers[param.index] = (_, args) => args[param.name];
    else if (param.kind === "context") readers[param.index] = (_, __, context) => context;
    else return undefined;
  }
  const instance = Reflect.construct(target, []) as Record<string, (...values: unknown[]) => unknown>;
  return (root, args, context, info) =>
    instance[methodName](...readers.map((read) => read(root, args, context, info)));
}
