import { type Pairing, UNPAIRED } from "../graph/alternating-paths.js";
import { C, O } from "../graph/elements.js";
import type { Graph } from "../graph/graph.js";
import { isMobileCarbon } from "../graph/activators.js";
import { oxideOxygenOf } from "../graph/groups.js";
import { ketonise } from "./ketonise.js";
import { PiSystem } from "../graph/pi-system.js";
import { colourAtoms, mix } from "../graph/symmetry.js";
import { aromaticRings } from "./tautomer-cost.js";
import { type Tautomer, type TautomerSearch, tautomerSearches } from "./tautomer-search.js";

/** An atom averaged over all the best tautomers, so that each nitrogen of imidazole has half a hydrogen. */
export interface BlendedAtom {
  hydrogens: number;
  charge: number;
  piBonds: number;
  aromatic: number;
  /** In a ring without a saturated carbon, where bond orders depend on the Kekulé form. */
  inPlanarRing: boolean;
}

export interface BlendedBond {
  order: number;
  inPlanarRing: boolean;
  /** No tautomer has this double bond elsewhere, so its E or Z holds in every microstate. */
  isFixed: boolean;
}

export interface Blend {
  readonly atoms: readonly BlendedAtom[];
  readonly bonds: readonly BlendedBond[];
}

/** Moving a hydrogen to or from carbon changes which carbons are mobile; real molecules settle in two rounds. */
const MAX_ROUNDS = 6;

/** Redraws a neutralised graph as the one tautomer that all of its tautomers lead to. */
export function adoptReferenceTautomer(graph: Graph): Blend {
  for (let round = 1; ; round++) {
    const system = new PiSystem(graph);
    const results = tautomerSearches(system).map((search) => ({ search, forms: search.best() }));
    const blend = blendForms(system, results);
    const improves = results.some(({ forms }) => forms[0].cost < 0);
    const resonant = new Set<number>();
    for (const { search, forms } of results) {
      const isResonance = differOnlyInCharge(search, forms);
      if (isResonance) for (const atom of search.atoms) resonant.add(atom);
      const equals = isResonance ? keepingGeometry(graph, forms) : forms;
      adoptForm(system, search, chooseAmongEquals(system, search, equals, blend));
    }
    graph.bonds.forEach((bond, index) => {
      if ((resonant.has(bond.from) ? bond : blend.bonds[index]).order !== 2) bond.geometry = undefined;
    });
    if (round < MAX_ROUNDS && (improves || ketoniseEnols(system, blend))) continue;
    if (graph.bonds.some(({ geometry }) => geometry)) markShiftingBonds(system, results, blend);
    return blend;
  }
}

type Results = readonly { search: TautomerSearch; forms: readonly Tautomer[] }[];

/** Applies to `atoms` a share of the change from the system's pairing to another. */
function moveTermini(
  system: PiSystem,
  search: TautomerSearch,
  pairing: Pairing,
  atoms: readonly { hydrogens: number; charge: number }[],
  share: number,
): void {
  for (const [atom, kind] of search.termini) {
    const gained = share * (Number(pairing[atom] !== UNPAIRED) - Number(system.isPaired(atom)));
    if (gained === 0) continue;
    const bearer = kind === "hydrogen" ? atoms[oxideOxygenOf(system.graph, atom) ?? atom] : undefined;
    atoms[atom].charge += gained;
    if (!bearer) continue;
    bearer.hydrogens -= gained;
    bearer.charge -= gained;
  }
}

function blendForms(system: PiSystem, results: Results): Blend {
  const { graph } = system;
  const atoms = graph.atoms.map(({ hydrogens, charge }, atom) => ({
    hydrogens,
    charge,
    piBonds: graph.piBonds(atom),
    aromatic: 0,
    inPlanarRing: false,
  }));
  const bonds = graph.bonds.map(({ order }) => ({ order, inPlanarRing: false, isFixed: true }));
  const planarRings = [];
  for (const { search, forms } of results) {
    const share = 1 / forms.length;
    const isPlanar = (atom: number): boolean =>
      system.isMember[atom] === 1 &&
      (graph.element(atom) !== C || forms.some(({ pairing }) => pairing[atom] !== UNPAIRED));
    const rings = graph.rings.filter((ring) => search.atoms.includes(ring[0]) && ring.every(isPlanar));
    planarRings.push(...rings);
    for (const { pairing } of forms) {
      moveTermini(system, search, pairing, atoms, share);
      for (const atom of new Set(aromaticRings(graph, rings, pairing).flat())) atoms[atom].aromatic += share;
      for (const atom of search.atoms) {
        const [before, after] = [system.pairing[atom], pairing[atom]];
        if (before === after) continue;
        atoms[atom].piBonds += share * (Number(after !== UNPAIRED) - Number(before !== UNPAIRED));
        if (before > atom) bonds[graph.bondIndex(atom, before)].order -= share;
        if (after > atom) bonds[graph.bondIndex(atom, after)].order += share;
      }
    }
    if (forms.length > 2) roundAway(atoms, bonds);
  }
  for (const ring of planarRings) for (const atom of ring) atoms[atom].inPlanarRing = true;
  graph.markRingBonds(planarRings).forEach((mark, bond) => (bonds[bond].inPlanarRing = mark === 1));
  return { atoms, bonds };
}

/** Sums of thirds depend on their order in the last digit, and must not depend on the input's. */
function roundAway(atoms: BlendedAtom[], bonds: BlendedBond[]): void {
  const round = (value: number): number => Math.round(value * 720) / 720 + 0;
  for (const atom of atoms) {
    for (const key of ["hydrogens", "charge", "piBonds", "aromatic"] as const) atom[key] = round(atom[key]);
  }
  for (const bond of bonds) bond.order = round(bond.order);
}

/** As a cyanine's forms do. No hydrogen moves between them, so a bond keeps its E or Z. */
function differOnlyInCharge({ termini }: TautomerSearch, forms: readonly Tautomer[]): boolean {
  const isAlike = (atom: number): boolean =>
    forms.every(({ pairing }) => (pairing[atom] === UNPAIRED) === (forms[0].pairing[atom] === UNPAIRED));
  return forms.length > 1 && [...termini].every(([atom, kind]) => kind === "charge" || isAlike(atom));
}

/** Those in which the most bonds that were drawn E or Z are still double. */
function keepingGeometry({ bonds }: Graph, forms: readonly Tautomer[]): Tautomer[] {
  const kept = forms.map(
    ({ pairing }) => bonds.filter(({ from, to, geometry }) => geometry && pairing[from] === to).length,
  );
  return forms.filter((_, form) => kept[form] === Math.max(...kept));
}

function chooseAmongEquals(
  system: PiSystem,
  search: TautomerSearch,
  forms: readonly Tautomer[],
  blend: Blend,
): Tautomer {
  if (forms.length === 1) return forms[0];
  const fingerprints = forms.map(({ pairing }) => {
    const holdsToken = (atom: number): boolean => search.termini.has(atom) && pairing[atom] === UNPAIRED;
    const colours = colourAtoms(
      system.graph,
      (atom) => blend.atoms[atom].hydrogens + (holdsToken(atom) ? 8 : 0),
    );
    return colours.reduce((sum, colour) => sum + mix(colour, 2), 0);
  });
  return forms[fingerprints.indexOf(Math.min(...fingerprints))];
}

function adoptForm(system: PiSystem, search: TautomerSearch, { pairing }: Tautomer): void {
  moveTermini(system, search, pairing, system.graph.atoms, 1);
  const merged = system.pairing.slice();
  for (const atom of search.atoms) merged[atom] = pairing[atom];
  system.adopt(merged);
}

/** Turns simple enols into their carbonyl compounds. Enols held by a ring or by conjugation stay. */
function ketoniseEnols(system: PiSystem, blend: Blend): boolean {
  const { graph } = system;
  const enols = [...graph.atoms.keys()].filter((oxygen) => {
    const { element, hydrogens } = graph.atoms[oxygen];
    if (element !== O || hydrogens !== 1 || graph.degree(oxygen) !== 1) return false;
    const [carbon] = graph.neighbours[oxygen];
    const alpha = system.pairing[carbon];
    if (graph.element(carbon) !== C || blend.atoms[carbon].inPlanarRing) return false;
    if (alpha === UNPAIRED || graph.element(alpha) !== C || isMobileCarbon(graph, alpha)) return false;
    const isDiosphenol = graph.neighbours[carbon].some(
      (other) => other !== alpha && graph.isCarbonylLike(other) && graph.shareRing(carbon, other),
    );
    const reachesOxygen = system.pathsFrom(oxygen)?.ends.some((end) => graph.element(end) === O);
    return !isDiosphenol && !reachesOxygen;
  });
  if (enols.length === 0) return false;
  // An enediol can go either way, and the way must not depend on atom order.
  const colours = colourAtoms(graph, (atom) => blend.atoms[atom].hydrogens);
  for (const oxygen of enols.sort((a, b) => colours[a] - colours[b])) {
    const [carbon] = graph.neighbours[oxygen];
    const alpha = system.pairing[carbon];
    if (graph.bond(carbon, alpha).order !== 2) continue;
    ketonise(graph, oxygen, alpha);
  }
  return true;
}

function markShiftingBonds(system: PiSystem, results: Results, blend: Blend): void {
  for (const { search } of results) {
    for (const { pairing } of search.movesFrom({ pairing: system.pairing, cost: 0 })) {
      for (const atom of search.atoms) {
        const partner = system.pairing[atom];
        if (partner > atom && pairing[atom] !== partner) {
          blend.bonds[system.graph.bondIndex(atom, partner)].isFixed = false;
        }
      }
    }
  }
}
