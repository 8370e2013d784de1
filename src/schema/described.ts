import "reflect-metadata";
import { Arg, Field, FieldResolver, Float, Int, ObjectType } from "type-graphql";
import { DEFAULT_MIN_FRACTION, DEFAULT_PH, MAX_LISTED } from "../prediction/limits.js";

type TypeOf = NonNullable<Parameters<typeof Field>[0]>;

/** An output type whose plain fields are read straight from the resolved object, with no middleware. */
export function Type(name: string, description: string): ClassDecorator {
  return ObjectType(name, { description, simpleResolvers: true });
}

/** A field that is a property of the resolved object. */
export function Property(
  type: TypeOf,
  description: string,
  nullable = false,
): PropertyDecorator & MethodDecorator {
  return Field(type, { description, nullable });
}

/** A field that a resolver's method works out. */
export function Computed(type: TypeOf, description: string, nullable = false): MethodDecorator {
  return FieldResolver(type, { description, nullable });
}

/** An argument that may be left out or null. */
export function Optional(name: string, type: TypeOf, defaultValue: unknown, description: string) {
  return Arg(name, type, { defaultValue, description, nullable: true });
}

export const PH = () => Optional("pH", () => Float, DEFAULT_PH, "From -2 to 16.");

export const MinFraction = (defaultValue = DEFAULT_MIN_FRACTION) =>
  Optional(
    "minFraction",
    () => Float,
    defaultValue,
    "Leave out whatever never reaches this fraction, from 0 to 1.",
  );

export const Limit = (defaultValue: number, most = MAX_LISTED) =>
  Optional(
    "limit",
    () => Int,
    defaultValue,
    `Keep this many microstates: the main one of each populated charge, then the highest peaks. At most ${most}.`,
  );
