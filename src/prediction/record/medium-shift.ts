import { siteEnthalpy } from "../../chem/sites/site-enthalpies.js";
import { added, type EnergyModel } from "../../equilibrium/energy-model.js";
import { saltEnergies, singleChargeShift } from "../../equilibrium/ionic-strength.js";
import { enthalpies, vantHoffFactor } from "../../equilibrium/temperature.js";
import type { Medium } from "../../equilibrium/water.js";
import type { Energetics } from "./record.js";

/** An allowance for the error of a site's enthalpy, in pKa units at 25 °C: 8.6 kJ/mol. */
const ENTHALPY_ERROR = 1.5;
/** Ion pairs make one salt differ from another by about this part of the shift, and more as it gets stronger. */
const SALT_ERROR = { ofShift: 0.25, perMolar: 0.15 };

/** Takes the energies of the standard medium to another. */
export function energiesIn(energetics: Energetics, medium: Medium): EnergyModel {
  const heat = enthalpies(energetics, (site, kind, pKa) =>
    siteEnthalpy(energetics.sites[site].group, kind, pKa),
  );
  return added(added(energetics, heat, vantHoffFactor(medium.temperature)), saltEnergies(energetics, medium));
}

/** One standard deviation of what `energiesIn` does to a pKa that starts from a net charge. */
export function shiftError(medium: Medium, fromCharge: number): number {
  return Math.hypot(
    ENTHALPY_ERROR * vantHoffFactor(medium.temperature),
    SALT_ERROR.ofShift * singleChargeShift(medium) * (2 * fromCharge - 1),
    SALT_ERROR.perMolar * medium.ionicStrength,
  );
}
