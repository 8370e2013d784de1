import * as fc from "fast-check";

export const SEEDED = { seed: 20270102, numRuns: 60 };

export function modelOf(pKa, couplingOf) {
  const coupling = pKa.map((_, i) =>
    pKa.map((_, j) => (i === j ? 0 : couplingOf(Math.min(i, j), Math.max(i, j)))),
  );
  return { pKa, coupling };
}

const thousandths = (min, max) =>
  fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000);

/** Sites far in and out of range, most weakly coupled and some as strongly as tautomer partners. */
export function energyModels(minSites, maxSites) {
  const coupling = fc.oneof(
    { weight: 6, arbitrary: thousandths(0, 1.5) },
    { weight: 1, arbitrary: thousandths(4, 10) },
  );
  return fc
    .integer({ min: minSites, max: maxSites })
    .chain((n) =>
      fc
        .tuple(
          fc.array(thousandths(-10, 32), { minLength: n, maxLength: n }),
          fc.array(coupling, { minLength: n * n, maxLength: n * n }),
        )
        .map(([pKa, flat]) => modelOf(pKa, (i, j) => flat[i * n + j])),
    );
}

/** Side chains along a backbone, with repulsion that fades with distance. Histidine and arginine share protons. */
export function peptideModel(sequence) {
  const residues = { D: [4.4], E: [4.8], K: [11], Y: [10.6], C: [9], H: [14.6, 14.2], R: [22, 22, 21.5] };
  const sites = [...sequence].flatMap((letter, position) =>
    residues[letter].map((pKa) => ({ pKa, position })),
  );
  return modelOf(
    sites.map((site) => site.pKa),
    (i, j) => (sites[i].position === sites[j].position ? 7 : 0.7 / (sites[j].position - sites[i].position)),
  );
}
