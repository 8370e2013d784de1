import { type Pairing, UNPAIRED } from "./alternating-paths.js";
import { C, N, O } from "./elements.js";
import type { Graph } from "./graph.js";
import { isMobileCarbon } from "./activators.js";
import { isNitroNitrogen, oxideOxygenOf } from "./groups.js";
import { PiSystem } from "./pi-system.js";

/** Any charge costs more than the difference between two places for one, so opposite charges cancel first. */
const CHARGE = 10;

/**
 * Redraws a graph in the resonance form with the fewest charges, each on the atom that bears it best.
 * Hydrogens stay where they are, and so does any charge that has no better place.
 */
export function settleCharges(graph: Graph): void {
  if (graph.atoms.every(({ charge }) => charge === 0)) return;
  const system = new PiSystem(graph);
  releaseSaturatedCarbons(system);
  while (quenchCarbocation(system) || makeBestShift(system));
}

function shift(system: PiSystem, pairing: Pairing, gainer: number, loser?: number): true {
  const { atoms } = system.graph;
  system.adopt(pairing);
  atoms[gainer].charge++;
  if (loser !== undefined) atoms[loser].charge--;
  return true;
}

/** A protonated C=C carbon has no room for its double bond, so the charge passes to its partner. */
function releaseSaturatedCarbons(system: PiSystem): void {
  const { graph } = system;
  graph.atoms.forEach((atom, index) => {
    if (atom.element !== C || !system.isPaired(index) || system.spareValence(index) > 0) return;
    const partner = system.pairing[index];
    const pairing = system.pairing.slice();
    pairing[index] = pairing[partner] = UNPAIRED;
    system.adopt(pairing);
    atom.charge = 0;
    graph.atoms[partner].charge += graph.element(partner) === C ? 1 : -1;
  });
}

/** Draws a carbocation that is conjugated to a lone pair as the iminium or oxonium ion. */
function quenchCarbocation(system: PiSystem): boolean {
  const { graph } = system;
  const isDonor = (atom: number): boolean =>
    system.isMember[atom] === 1 &&
    !system.isPaired(atom) &&
    (graph.element(atom) !== C || graph.atoms[atom].charge < 0);
  for (const [cation, { element, charge }] of graph.atoms.entries()) {
    if (element !== C || charge !== 1 || !system.isMember[cation]) continue;
    const paths = system.pathsFrom(cation);
    for (const end of [cation, ...(paths?.ends ?? [])]) {
      const donor = graph.neighbours[end].find(isDonor);
      if (donor === undefined) continue;
      const pairing = paths?.shiftedTo(end) ?? system.pairing.slice();
      pairing[end] = donor;
      pairing[donor] = end;
      return shift(system, pairing, donor, cation);
    }
  }
  return false;
}

function makeBestShift(system: PiSystem): boolean {
  const { graph } = system;
  const hasShiftableCation = graph.atoms.some(
    ({ charge }, atom) => charge > 0 && system.isPaired(atom) && !isNitroNitrogen(graph, atom),
  );
  const endGains = new Array<number | undefined>(graph.atoms.length);
  let best: { gain: number; apply: () => true } | undefined;
  graph.atoms.forEach(({ element, charge }, root) => {
    if (charge > 0 || (charge === 0 && (element === C || !hasShiftableCation))) return;
    const paths = system.pathsFrom(root);
    if (!paths) return;
    const rootGain = chargeCost(graph, root, charge) - chargeCost(graph, root, charge + 1);
    for (const end of paths.ends) {
      const endCharge = graph.atoms[end].charge;
      const gain =
        rootGain +
        (endGains[end] ??= chargeCost(graph, end, endCharge) - chargeCost(graph, end, endCharge - 1));
      if (gain > (best?.gain ?? 0) && !isNitroNitrogen(graph, end)) {
        best = { gain, apply: () => shift(system, paths.shiftedTo(end), root, end) };
      }
    }
  });
  return best?.apply() ?? false;
}

function chargeCost(graph: Graph, atom: number, charge: number): number {
  if (charge === 0) return 0;
  const element = graph.element(atom);
  if (charge > 0) {
    if (element !== N) return CHARGE + (element === O ? 3 : 2);
    const oxygen = oxideOxygenOf(graph, atom);
    return oxygen !== undefined && graph.atoms[oxygen].charge < 0 ? CHARGE - 2 : CHARGE;
  }
  if (element === C) return CHARGE + (isMobileCarbon(graph, atom) ? 4 : 5);
  // An amide or phenol anion keeps its charge rather than pass it to a nitro group.
  return graph.neighbours[atom].some((other) => element === O && isNitroNitrogen(graph, other))
    ? CHARGE + 1
    : CHARGE;
}
