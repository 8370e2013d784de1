import { Ctx, Float, Resolver, Root } from "type-graphql";
import type { Prediction } from "../prediction/views/prediction.js";
import { IONIC_STRENGTH, TEMPERATURE } from "../schema/conditions.js";
import { Computed, Optional } from "../schema/described.js";
import { MoleculeType } from "../schema/molecule.js";
import type { Context } from "./context.js";

@Resolver(() => MoleculeType)
export class ConditionsResolver {
  @Computed(
    () => MoleculeType,
    "This molecule again, at a temperature in °C and an ionic strength in mol/L. One that is left out stays as " +
      "it is. The pKa values are mixed constants: the pH, as a meter reads it, at which two concentrations are equal.",
  )
  at(
    @Root() molecule: Prediction,
    @Optional("temperature", () => Float, undefined, TEMPERATURE) temperature: number,
    @Optional("ionicStrength", () => Float, undefined, IONIC_STRENGTH) ionicStrength: number,
    @Ctx() context: Context,
  ) {
    const shifted = molecule.at({ temperature, ionicStrength });
    return shifted.hasSummary ? shifted : context.analysed(shifted, () => shifted);
  }

  @Computed(() => Float, "In °C. It is 25 unless `at` has changed it.")
  temperature(@Root() { medium }: Prediction) {
    return medium.temperature;
  }

  @Computed(() => Float, "In mol/L. It is 0 unless `at` has changed it.")
  ionicStrength(@Root() { medium }: Prediction) {
    return medium.ionicStrength;
  }
}
