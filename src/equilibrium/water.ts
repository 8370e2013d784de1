/** What a molecule is dissolved in, apart from the pH. */
export interface Medium {
  /** In °C. */
  readonly temperature: number;
  /** In mol/L. */
  readonly ionicStrength: number;
}

/** What the network's energies stand for. */
export const STANDARD_MEDIUM: Medium = { temperature: 25, ionicStrength: 0 };

export const kelvin = (celsius: number): number => celsius + 273.15;

/** In kcal/(mol·K). */
const GAS_CONSTANT = 1.987204e-3;

/** RT·ln 10: the free energy of one pKa unit. */
export const kcalPerLogUnit = (celsius: number): number => GAS_CONSTANT * kelvin(celsius) * Math.LN10;

/** Relative permittivity times absolute temperature, against its value at 25 °C. It sets how ions attract. */
export function relativeScreening(celsius: number): number {
  const product = (degrees: number) => 87.9 * Math.exp(-0.00459 * degrees) * kelvin(degrees);
  return product(celsius) / product(25);
}
