import { As, B, C, N, O, P, S, Se, isHalogen, usualValence } from "../graph/elements.js";
import type { Graph } from "../graph/graph.js";
import { isFixedAnion, isNitroNitrogen, oxideOxygenOf } from "../graph/groups.js";
import { PiSystem } from "../graph/pi-system.js";
import { settleCharges } from "../graph/resonance.js";

/** Of two atoms on one S or P, the one ranked higher takes the hydrogen and the other the double bond. */
const HYDROGEN_RANK = new Map([
  [O, 0],
  [S, 1],
  [Se, 1],
  [N, 2],
  [C, 3],
]);

const isHypervalentElement = (element: number): boolean =>
  element === S || element === P || element === Se || element === As;

/** A copy with every charge removed that a proton can remove. Permanent charges stay. */
export function neutralise(drawn: Graph): Graph {
  const graph = withoutBoronateHydroxide(drawn);
  redrawDipoles(graph);
  if (graph.atoms.some(({ charge }) => charge !== 0)) {
    settleCharges(graph);
    exchangeProtons(graph);
    while (deprotonateThroughConjugation(graph));
  }
  placeHydrogensAroundCentres(graph);
  isomeriseNitrosoalkanes(graph);
  return graph;
}

/** A boronic acid ionises by adding hydroxide, so its anion has one atom more than the parent. */
function withoutBoronateHydroxide(drawn: Graph): Graph {
  const graph = drawn.clone();
  const added = new Set<number>();
  graph.atoms.forEach((atom, index) => {
    if (atom.element !== B || atom.charge !== -1 || graph.terminalOxygens(index) < 2) return;
    const hydroxide = graph.neighbours[index].findLast(
      (other) => graph.element(other) === O && graph.atoms[other].hydrogens === 1,
    );
    if (hydroxide === undefined || graph.degree(index) !== 4) return;
    added.add(hydroxide);
    atom.charge = 0;
    atom.chirality = undefined;
  });
  return added.size === 0 ? graph : graph.select([...graph.atoms.keys()].filter((atom) => !added.has(atom)));
}

/** Gives one drawing to each group that is commonly drawn in two ways. */
function redrawDipoles(graph: Graph): void {
  if (graph.atoms.every(({ element, charge }) => charge === 0 && !isHypervalentElement(element))) return;
  for (const bond of graph.bonds) {
    for (const [centreIndex, endIndex] of [
      [bond.from, bond.to],
      [bond.to, bond.from],
    ]) {
      const centre = graph.atoms[centreIndex];
      const end = graph.atoms[endIndex];
      const moveElectrons = (bondsGained: number): void => {
        bond.order += bondsGained;
        end.charge += bondsGained;
        centre.charge -= bondsGained;
      };
      if (isHypervalentElement(centre.element)) {
        const isOnium = graph.degree(centreIndex) + centre.hydrogens > (usualValence(centre.element) || 3);
        // Sulfoxides and phosphine oxides get their double bond; ylides are the bases of onium ions.
        if (isOnium && centre.charge > 0 && end.charge < 0 && end.element !== C) moveElectrons(1);
        else if (isOnium && end.element === C && bond.order === 2 && graph.piBonds(centreIndex) === 1) {
          if (graph.terminalOxygens(centreIndex) === 0 && centre.charge === 0) moveElectrons(-1);
        }
      } else if (isHalogen(centre.element)) {
        // RDKit reads perchlorate as [Cl+3]([O-])([O-])([O-])[O-], of which only one oxygen has lost a proton.
        if (centre.charge > 0 && end.charge < 0 && end.element === O) moveElectrons(1);
      } else if (end.charge < 0 && graph.degree(centreIndex) === 2 && graph.piBonds(centreIndex) === 2) {
        // [N-]-[N+]#N and [C-]-[N+]#N become cumulenes; C=C=[N-] becomes the nitrile's carbanion.
        const farIndex = graph.neighbours[centreIndex].find((other) => other !== endIndex) ?? endIndex;
        const far = graph.atoms[farIndex];
        const isAzideOrDiazo = bond.order === 1 && centre.element === N && far.element === N;
        const isKetenimine =
          bond.order === 2 && centre.element === C && end.element === N && far.element === C;
        if (!isAzideOrDiazo && !isKetenimine) continue;
        bond.order++;
        graph.bond(centreIndex, farIndex).order--;
        end.charge++;
        far.charge--;
      }
    }
  }
}

function exchangeProtons(graph: Graph): void {
  // With a hydrogen on its nitrogen, it is only an ion of a hydroxylamine.
  const isOxide = (atom: number): boolean =>
    graph.neighbours[atom].some((other) => {
      const { charge, hydrogens } = graph.atoms[other];
      return charge > 0 && hydrogens === 0 && oxideOxygenOf(graph, other) === atom;
    });
  const wantsProtons = graph.atoms.map(({ element, charge }, index) => {
    const takesProton = usualValence(element) > 0 || (isHalogen(element) && graph.degree(index) === 0);
    return charge < 0 && takesProton && !isFixedAnion(graph, index) && !isOxide(index);
  });
  graph.atoms.forEach((atom, index) => {
    const losesProton = atom.charge > 0 ? atom.element !== C : isOxide(index);
    if (!wantsProtons[index] && !(losesProton && atom.hydrogens > 0)) return;
    const added = wantsProtons[index] ? -atom.charge : -1;
    atom.hydrogens += added;
    atom.charge += added;
    // A free amine inverts, so the face that its proton was on is no part of the compound.
    if (atom.element === N && graph.degree(index) < 4 && !graph.isBridgehead(index))
      atom.chirality = undefined;
  });
}

/** A cation drawn on an atom without hydrogen, as in C[N+](C)=C(N)N, may still have a proton to lose. */
function deprotonateThroughConjugation(graph: Graph): boolean {
  const isCation = (atom: number): boolean =>
    graph.atoms[atom].charge > 0 && !isNitroNitrogen(graph, atom) && oxideOxygenOf(graph, atom) === undefined;
  if (!graph.atoms.some((_, atom) => isCation(atom) && graph.piBonds(atom) === 1)) return false;
  const system = new PiSystem(graph);
  for (const root of graph.atoms.keys()) {
    const oxygen = oxideOxygenOf(graph, root);
    const bearer = graph.atoms[oxygen ?? root];
    const paths = bearer.hydrogens > 0 && bearer.charge === 0 ? system.pathsFrom(root) : undefined;
    const cation = paths?.ends.find(isCation);
    if (!paths || cation === undefined) continue;
    system.adopt(paths.shiftedTo(cation));
    graph.atoms[cation].charge--;
    bearer.hydrogens--;
    bearer.charge--;
    graph.atoms[root].charge++;
    return true;
  }
  return false;
}

/** Tautomers across S and P: P(=S)OH becomes P(=O)SH, S(=N)OH becomes S(=O)NH, and P-OH becomes HP=O. */
function placeHydrogensAroundCentres(graph: Graph): void {
  const rank = (atom: number): number => HYDROGEN_RANK.get(graph.element(atom)) ?? NaN;
  graph.atoms.forEach((centre, index) => {
    if (!isHypervalentElement(centre.element) || centre.charge !== 0) return;
    // Protons move freely between its oxygens, yet 3D coordinates make a centre of such a phosphorus.
    if (graph.terminalOxygens(index) > 1) centre.chirality = undefined;
    const ligands = graph.neighbours[index].toSorted((a, b) => rank(a) - rank(b));
    for (const donor of ligands) {
      if (graph.atoms[donor].hydrogens === 0 || graph.piBonds(donor) > 0 || graph.element(donor) === C)
        continue;
      const isPhosphite =
        centre.element === P && graph.element(donor) === O && ligands.length + centre.hydrogens === 3;
      const acceptor = ligands.findLast(
        (other) => graph.bond(index, other).order === 2 && rank(other) > rank(donor),
      );
      if (acceptor !== undefined) graph.bond(index, acceptor).order--;
      else if (!isPhosphite || graph.piBonds(index) > 0) continue;
      graph.bond(index, donor).order++;
      graph.atoms[donor].hydrogens--;
      graph.atoms[acceptor ?? index].hydrogens++;
    }
  });
}

/** H-C-N=O exists only as its oxime. */
function isomeriseNitrosoalkanes(graph: Graph): void {
  graph.atoms.forEach(({ element }, nitrogen) => {
    if (element !== N || graph.degree(nitrogen) !== 2) return;
    const [carbon, oxygen] = graph.neighbours[nitrogen].toSorted(
      (a, b) => graph.element(a) - graph.element(b),
    );
    if (graph.element(oxygen) !== O || graph.bond(nitrogen, oxygen).order !== 2) return;
    if (graph.element(carbon) !== C || graph.atoms[carbon].hydrogens === 0 || graph.piBonds(carbon) > 0)
      return;
    graph.bond(nitrogen, oxygen).order = 1;
    graph.bond(nitrogen, carbon).order = 2;
    graph.atoms[oxygen].hydrogens++;
    graph.atoms[carbon].hydrogens--;
    graph.atoms[carbon].chirality = undefined;
  });
}
