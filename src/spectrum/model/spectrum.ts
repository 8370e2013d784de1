import type { SpectrumSite } from "./sites.js";

/** One atom's part in a site's distance spectrum. Its coefficient is the family's plus the type's. */
export interface Term {
  readonly family: string;
  readonly type: string;
  readonly distance: number;
  readonly weight: number;
}

/** The coefficient that every site of a class has. */
export const INTERCEPT = "intercept";
/** The coefficient of an atom that an earlier step has charged. */
export const IONISED = "ionised";

/** About the size of that coefficient, so that the ridge penalty does not flatten it. */
const IONISED_SCALE = 20;

export const ionisedWeight = (distance: number): number => IONISED_SCALE / distance ** 2;

/** A term for each atom. The site itself has types of its own, marked `*`, and a weight of 1. */
export function spectrumOf({ atom: site, group, isCyclic, graph, types }: SpectrumSite): Term[] {
  const distances = graph.distancesFrom(site);
  return types.map(({ family, name }, atom) => {
    const distance = distances[atom];
    return atom === site
      ? { family: `*${group}${isCyclic ? ", ring" : ""}`, type: `*${name}`, distance, weight: 1 }
      : { family, type: name, distance, weight: 1 / distance ** 2 };
  });
}
