import { Float, registerEnumType } from "type-graphql";
import { IONIC_STRENGTH_RANGE, TEMPERATURE_RANGE } from "../prediction/conditions.js";
import type { IonClass } from "../prediction/views/ionisation.js";
import { SALT_CEILING } from "../prediction/views/solubility.js";
import { Optional, Type } from "./described.js";

export const TEMPERATURE = `In °C, from ${TEMPERATURE_RANGE.min} to ${TEMPERATURE_RANGE.max}.`;
export const IONIC_STRENGTH = `In mol/L, from ${IONIC_STRENGTH_RANGE.min} to ${IONIC_STRENGTH_RANGE.max}.`;

export const IonClassType = {
  ACID: "acid",
  BASE: "base",
  NEUTRAL: "neutral",
  ZWITTERION: "zwitterion",
  PERMANENT_CATION: "permanent cation",
} satisfies Record<string, IonClass>;
registerEnumType(IonClassType, {
  name: "IonClass",
  description: "What most of the molecules are at one pH.",
  valuesConfig: {
    ACID: { description: "Anions." },
    BASE: { description: "Cations, by protonation." },
    NEUTRAL: { description: "No site is ionised." },
    ZWITTERION: { description: "Sites are ionised, and the net charge is 0." },
    PERMANENT_CATION: {
      description: "Cations with a charge that no pH removes, such as a quaternary nitrogen's.",
    },
  },
});

export const CEILING =
  `It stops where a salt would precipitate: ${SALT_CEILING.cation} above the intrinsic value for a cation, ` +
  `${SALT_CEILING.anion} for an anion, and at 1 mol/L.`;

export const Intrinsic = () =>
  Optional(
    "intrinsic",
    () => Float,
    undefined,
    "The solubility of the forms of net charge 0, in log10 mol/L.",
  );
export const Measured = () =>
  Optional("measured", () => Float, undefined, "Or else one measured solubility, in log10 mol/L.");
export const MeasuredAt = () => Optional("measuredAt", () => Float, undefined, "The pH of `measured`.");

@Type("Solubility", `Solubility against pH, in log10 mol/L, from one value that you know. ${CEILING}`)
export class SolubilityType {}
