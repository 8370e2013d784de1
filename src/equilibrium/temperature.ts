import type { EnergyModel } from "./energy-model.js";
import { neutralOccupancy, type SiteKind, type SiteRoles, type TautomerGroup } from "./ionisation.js";
import { protonsLost } from "./locate-steps.js";
import { solve } from "./solve.js";
import { kelvin, STANDARD_MEDIUM } from "./water.js";

/** The enthalpy of losing a proton, in pKa units at 25 °C, for a site with this pKa in an uncharged molecule. */
export type EnthalpyRule = (site: number, kind: SiteKind, pKa: number) => number;

/**
 * The part of the repulsion between two cations that is enthalpy: 0.2 in ethylenediamine, and more in rings.
 * Between other charges it is taken as all entropy, as it is in the dicarboxylic acids.
 */
const CATION_REPULSION = 0.4;

/** A pKa moves by its enthalpy times this, by van 't Hoff's equation. */
export const vantHoffFactor = (celsius: number): number =>
  kelvin(STANDARD_MEDIUM.temperature) / kelvin(celsius) - 1;

/** The enthalpy of every microstate, in the form and units of an energy model. */
export function enthalpies(molecule: EnergyModel & SiteRoles, rule: EnthalpyRule): EnergyModel {
  const neutral = neutralOccupancy(molecule);
  const pKa = molecule.pKa.map(() => 0);
  const coupling = molecule.pKa.map(() => [...pKa]);

  for (const group of molecule.tautomerGroups) {
    const alone = amidNeutralGroups(molecule, group, neutral);
    const { first, fall } = entropies(alone, group, rule);
    group.sites.forEach((site, own) => {
      pKa[site] += alone.pKa[own] - first;
      group.sites.forEach((partner, other) => (coupling[site][partner] = alone.coupling[own][other] - fall));
    });
  }

  const bases = molecule.tautomerGroups.filter((group) => group.neutralProtons < group.sites.length);
  for (const group of bases) {
    const others = bases.flatMap((other) => (other === group ? [] : other.sites));
    for (const site of group.sites) {
      for (const other of others) {
        coupling[site][other] = CATION_REPULSION * molecule.coupling[site][other];
        pKa[site] += coupling[site][other] * neutral[other];
      }
    }
  }
  return { pKa, coupling };
}

/** One group's own energies while the rest of the molecule has no charge. */
function amidNeutralGroups(model: EnergyModel, { sites }: TautomerGroup, neutral: number[]): EnergyModel {
  return {
    pKa: sites.map((site) =>
      neutral.reduce(
        (pKa, held, other) => (sites.includes(other) ? pKa : pKa - held * model.coupling[site][other]),
        model.pKa[site],
      ),
    ),
    coupling: sites.map((site) => sites.map((other) => model.coupling[site][other])),
  };
}

/**
 * The entropy part of a group's pKa for its first proton, and how far it falls with each further one. It depends
 * on the number of protons alone, so tautomers differ only in enthalpy and equivalent ones stay equal.
 */
function entropies(alone: EnergyModel, { sites, neutralProtons }: TautomerGroup, rule: EnthalpyRule) {
  const macrostates = solve(alone);
  const entropyOf = (kind: SiteKind, protons: number): number | undefined => {
    const [lower, upper] = [macrostates[protons], macrostates[protons + 1]];
    if (!lower || !upper) return undefined;
    const shares = protonsLost(upper, lower);
    // The rules hold for steps that can be measured in water.
    const pKa = Math.min(14, Math.max(0, upper.logSum - lower.logSum));
    return pKa - rule(sites[shares.indexOf(Math.max(...shares))], kind, pKa);
  };
  const acid = entropyOf("acid", Math.min(neutralProtons, sites.length) - 1);
  const base = entropyOf("base", Math.max(neutralProtons, 0));
  if (acid === undefined || base === undefined) return { first: (acid ?? base)!, fall: 0 };
  return { first: base + neutralProtons * (acid - base), fall: acid - base };
}
