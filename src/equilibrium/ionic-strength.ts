import type { EnergyModel } from "./energy-model.js";
import { neutralOccupancy, tautomerGroupOf, type SiteRoles } from "./ionisation.js";
import { relativeScreening, type Medium } from "./water.js";

/** A charge that no pH changes. */
export interface FixedCharge {
  readonly charge: number;
  /** Bonds to each site. */
  readonly distances: readonly number[];
}

export interface ChargeLayout {
  /** Bonds between each pair of sites. */
  readonly distances: readonly (readonly number[])[];
  readonly fixedCharges: readonly FixedCharge[];
}

/** The Debye–Hückel constants of water at 25 °C: for log10 γ, and for the inverse screening length in 1/Å. */
const DEBYE_A = 0.509;
const DEBYE_B = 0.328;
/** Davies's first coefficient. His later 0.3 would turn the shift round before 0.5 M. */
const DAVIES_SLOPE = 0.2;
/** In Å: how near the salt's ions come to a charge, and how far a bond of a bent chain reaches. */
const ION_SIZE = 5;
const BOND_REACH = 1.1;

/** −log10 of the activity coefficient of a single charge, by Davies's equation. */
export function singleChargeShift({ temperature, ionicStrength }: Medium): number {
  const root = Math.sqrt(ionicStrength);
  return (
    DEBYE_A * relativeScreening(temperature) ** -1.5 * (root / (1 + root) - DAVIES_SLOPE * ionicStrength)
  );
}

/**
 * How far two charges act as one, from 1 when they touch to 0 beyond the screening length: the part of their
 * Coulomb energy that the salt takes away, over that part at contact.
 */
function sharedAtmosphere(bonds: number, { temperature, ionicStrength }: Medium): number {
  const kappa = DEBYE_B * Math.sqrt(ionicStrength / relativeScreening(temperature));
  const distance = bonds * BOND_REACH;
  if (distance <= ION_SIZE || kappa === 0) return 1;
  return (kappa * ION_SIZE - Math.expm1(-kappa * (distance - ION_SIZE))) / (kappa * distance);
}

/**
 * What salt adds to the energies. A microstate has −log10 γ = shift·Σ qa·qb·shared(a, b) over all pairs of its
 * charges, which is Davies's z² for a small ion, nothing for glycine's zwitterion, and the sum of single ions for
 * charges far apart. The proton keeps its activity, so the results are mixed constants.
 */
export function saltEnergies(molecule: SiteRoles & ChargeLayout, medium: Medium): EnergyModel {
  const shift = singleChargeShift(medium);
  const neutral = neutralOccupancy(molecule);
  // A group's charge has one place whichever of its sites bears it, so salt favours no neutral tautomer.
  const groups = molecule.sites.map((_, site) => tautomerGroupOf(molecule, site).sites);
  const nearest = (distances: readonly number[], group: readonly number[]) =>
    Math.min(...group.map((site) => distances[site]));
  const shared = groups.map((own) =>
    groups.map((other) =>
      sharedAtmosphere(Math.min(...own.map((site) => nearest(molecule.distances[site], other))), medium),
    ),
  );

  const pKa = groups.map((own, site) => {
    // The charge that the site feels while every site is empty.
    let felt = 0;
    neutral.forEach((held, other) => (felt -= held * shared[site][other]));
    for (const { charge, distances } of molecule.fixedCharges)
      felt += charge * sharedAtmosphere(nearest(distances, own), medium);
    return shift * (1 + 2 * felt);
  });
  return { pKa, coupling: shared.map((row) => row.map((share) => -2 * shift * share)) };
}
