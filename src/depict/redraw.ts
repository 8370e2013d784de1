import { C, symbolOf } from "../chem/graph/elements.js";
import type { Graph } from "../chem/graph/graph.js";
import { type Molfile, readMolfile, writeMolfile } from "../chem/molfile/molfile.js";
import {
  type ConnectionTable,
  type DrawnAtom,
  type DrawnBond,
  isHydrogen,
  type Wedge,
} from "../chem/molfile/table.js";
import { NOT_SENT } from "./boronate.js";
import { placeHydrogens } from "./hydrogen-positions.js";
import { idealPlaces } from "./ideal-places.js";
import { fanOut, type Position } from "./vectors.js";
import { addWedge, moveLostWedge, wedgeOf } from "./wedges.js";

/** A double bond in a smaller ring can only be cis. */
const SMALLEST_TRANS_RING = 8;
/** In Å, in a tetrahedral boronate. */
const BORON_TO_OXYGEN = 1.48;

/** Atoms that need a wedge in a flat drawing. */
export type Wedges = ReadonlyMap<number, Wedge>;

/**
 * Edits a molblock until it shows `form`, whose atoms have their `source` in it, where they are as in `sent`.
 * Atoms that it lacks are removed, and added ones come last.
 */
export function redraw(
  molblock: string,
  form: Graph,
  sent: Graph,
  { addHydrogens = false, wedges }: { addHydrogens?: boolean; wedges?: Wedges } = {},
): string {
  const graph = form.clone();
  const molfile = readMolfile(molblock);
  const { table, is3D } = molfile;
  const hydrogensBySource = new Map(sent.atoms.map(({ source, hydrogens }) => [source, hydrogens]));
  const sentHydrogens = graph.atoms.map(({ source }) => hydrogensBySource.get(source) ?? 0);
  const heavy = heavyAtoms(molfile, graph);
  const hydrogens = heavy.map((): DrawnAtom[] => []);
  const indices = new Map(heavy.map((atom, index) => [atom, index]));
  const bonds = new Array<DrawnBond>(graph.bonds.length);
  for (const bond of table.bonds) {
    const [first, second] = bond.atoms.map((atom) => indices.get(atom));
    const [bearer, other] = first === undefined ? [second, bond.atoms[0]] : [first, bond.atoms[1]];
    if (first !== undefined && second !== undefined) bonds[graph.bondIndex(first, second)] = bond;
    else if (bearer !== undefined && isHydrogen(other)) hydrogens[bearer].push(other);
  }

  matchEnds(graph, bonds, sentHydrogens);
  graph.atoms.forEach(({ charge, hydrogens }, index) => {
    heavy[index].charge = charge;
    heavy[index].isChanged = hydrogens !== sentHydrogens[index];
  });
  setBondOrders(graph, bonds, is3D);
  graph.atoms.forEach(({ chirality }, atom) => {
    if (chirality && !is3D)
      moveLostWedge(
        heavy[atom],
        graph.bondsAt[atom].map((bond) => bonds[bond]),
      );
  });
  for (const [atom, mark] of wedges ?? []) addWedge(graph, atom, bonds, heavy[atom], mark);
  const kept = setHydrogens(table, graph, { heavy, hydrogens, sentHydrogens, is3D }, addHydrogens);
  table.atoms = table.atoms.filter((atom) => kept.has(atom));
  table.bonds = table.bonds.filter(({ atoms }) => atoms.every((atom) => kept.has(atom)));
  graph.atoms.forEach(({ element }, index) => {
    if (heavy[index].isChanged && element === C && graph.piBonds(index) > 0) flatten(heavy[index], table);
  });
  const racemic = graph.atoms.flatMap(({ chirality, stereoGroup }, atom) =>
    chirality && stereoGroup ? heavy[atom] : [],
  );
  if (racemic.length > 0) table.racemic = racemic;
  return writeMolfile(molfile);
}

/** The table's atom for each of the graph's. The hydroxide that a boronate has gained is added to it. */
function heavyAtoms({ table, is3D }: Molfile, graph: Graph): DrawnAtom[] {
  const heavy: DrawnAtom[] = [];
  graph.atoms.forEach(({ element, source }, atom) => {
    if (source !== NOT_SENT) return heavy.push(table.atoms[source]);
    const [boron] = graph.neighbours[atom];
    const positions = heavy.map(({ position }) => position);
    const ligands = graph.neighbours[boron]
      .filter((other) => other !== atom)
      .map((other) => positions[other]);
    const [position] = is3D
      ? idealPlaces(graph, boron, positions, [], BORON_TO_OXYGEN)
      : fanOut(positions[boron], ligands, 1);
    heavy.push({ symbol: symbolOf(element), position, charge: 0 });
    table.atoms.push(heavy[atom]);
    table.bonds.push({ atoms: [heavy[boron], heavy[atom]], order: 1 });
  });
  return heavy;
}

/** Like atoms at the end of a group, such as a phosphate's oxygens, trade roles to stay nearer the drawing. */
function matchEnds(graph: Graph, bonds: readonly DrawnBond[], sentHydrogens: readonly number[]): void {
  const bondOf = (end: number) => graph.bonds[graph.bondsAt[end][0]];
  const misfit = (role: number, end: number) =>
    2 * Math.abs(graph.atoms[role].hydrogens - sentHydrogens[end]) +
    Math.abs(bondOf(role).order - bonds[graph.bondsAt[end][0]].order);
  for (const neighbours of graph.neighbours) {
    const ends = neighbours.filter((atom) => graph.degree(atom) === 1);
    for (const [a, b] of ends.flatMap((a) => ends.map((b) => [a, b]))) {
      const [first, second] = [graph.atoms[a], graph.atoms[b]];
      const areAlike =
        first.element === second.element &&
        first.isotope === second.isotope &&
        first.hydrogenIsotopes.length + second.hydrogenIsotopes.length === 0;
      if (!areAlike || misfit(a, b) + misfit(b, a) >= misfit(a, a) + misfit(b, b)) continue;
      [first.hydrogens, second.hydrogens] = [second.hydrogens, first.hydrogens];
      [first.charge, second.charge] = [second.charge, first.charge];
      [bondOf(a).order, bondOf(b).order] = [bondOf(b).order, bondOf(a).order];
    }
  }
}

/** `bonds` run parallel to the graph's. A ring that is only in its other Kekulé form stays as drawn. */
function setBondOrders(graph: Graph, bonds: readonly DrawnBond[], is3D: boolean): void {
  const gain = (bond: number) => graph.bonds[bond].order - bonds[bond].order;
  const isRedrawn = graph.bondsAt.map((own) => own.reduce((sum, bond) => sum + gain(bond), 0) !== 0);
  const spreading = [...isRedrawn.keys()].filter((atom) => isRedrawn[atom]);
  for (const atom of spreading) {
    graph.bondsAt[atom].forEach((bond, position) => {
      const other = graph.neighbours[atom][position];
      if (gain(bond) === 0 || isRedrawn[other]) return;
      isRedrawn[other] = true;
      spreading.push(other);
    });
  }
  graph.bonds.forEach(({ from, to, order, geometry }, index) => {
    if (gain(index) === 0 || !isRedrawn[from]) return;
    const isInSmallRing = graph.rings.some(
      (ring) => ring.length < SMALLEST_TRANS_RING && ring.includes(from) && ring.includes(to),
    );
    // A flat drawing of a new double bond would otherwise claim E or Z.
    const isOpen =
      order === 2 &&
      !geometry &&
      !is3D &&
      !isInSmallRing &&
      [from, to].every((end) => [2, 3].includes(graph.degree(end)) && graph.piBonds(end) === 1);
    bonds[index].order = order;
    bonds[index].mark = isOpen ? "crossed" : "none";
    for (const atom of bonds[index].atoms) atom.isChanged = true;
  });
}

function flatten(atom: DrawnAtom, { bonds }: ConnectionTable): void {
  atom.isFlat = true;
  for (const bond of bonds) if (bond.atoms[0] === atom && bond.order === 1) bond.mark = "none";
}

/** Each list runs parallel to the graph's atoms. */
interface Drawn {
  readonly heavy: readonly DrawnAtom[];
  readonly hydrogens: DrawnAtom[][];
  readonly sentHydrogens: readonly number[];
  readonly is3D: boolean;
}

/** Returns every atom that is still wanted. */
function setHydrogens(
  table: ConnectionTable,
  graph: Graph,
  { heavy, hydrogens, sentHydrogens, is3D }: Drawn,
  addsAll: boolean,
): Set<DrawnAtom> {
  const isCarbon = (atom: number) => graph.element(atom) === C;
  const isComplete = (atom: number) => hydrogens[atom].length === sentHydrogens[atom];
  const isLabelled = (atom: DrawnAtom) => Number(atom.symbol !== "H" || !!atom.isIsotope);
  const hasPlain = (own: readonly DrawnAtom[]) => !own.every(isLabelled);
  const drawsSome = hydrogens.some(hasPlain) || (is3D && !sentHydrogens.some(Boolean));
  // Docking programs draw every hydrogen, or only the polar ones.
  const drawsAllOn = (carbon: boolean) =>
    drawsSome && heavy.every((_, atom) => isCarbon(atom) !== carbon || isComplete(atom));
  const [onCarbon, onOthers] = [drawsAllOn(true), drawsAllOn(false)];
  const changed = [...heavy.keys()].filter((atom) => graph.atoms[atom].hydrogens !== sentHydrogens[atom]);
  // MOL2 has no charges, so an anion's oxygen reads as having a hydrogen that was not drawn.
  const isFull =
    addsAll || (is3D && onCarbon && hydrogens.some((own, atom) => isCarbon(atom) && hasPlain(own)));
  const explicit = [...heavy.keys()].filter((atom) => {
    if (!changed.includes(atom)) return isFull && !isComplete(atom);
    return (
      isFull || (isCarbon(atom) ? onCarbon : onOthers) || (hasPlain(hydrogens[atom]) && isComplete(atom))
    );
  });

  for (const atom of changed) {
    hydrogens[atom] = hydrogens[atom]
      .sort((a, b) => isLabelled(b) - isLabelled(a))
      .slice(0, graph.atoms[atom].hydrogens);
  }
  const kept = new Set([...heavy, ...hydrogens.flat()]);
  const pose = {
    heavy: heavy.map(({ position }) => position),
    hydrogens: hydrogens.map((own) => own.map(({ position }) => position)),
  };
  const inPlane = (own: readonly Position[], atom: number) => {
    const ligands = [...own, ...graph.neighbours[atom].map((other) => pose.heavy[other])];
    const missing = explicit.includes(atom) ? graph.atoms[atom].hydrogens - own.length : 0;
    // Opposite a stereocentre's wedge, a hydrogen would turn it into its mirror image.
    const wedged = table.bonds.find((bond) => bond.atoms[0] === heavy[atom] && wedgeOf(bond));
    return [...own, ...fanOut(pose.heavy[atom], ligands, missing, wedged?.atoms[1].position)];
  };
  const placed = is3D ? placeHydrogens(graph, explicit, pose) : pose.hydrogens.map(inPlane);
  for (const atom of [...heavy.keys()].sort((a, b) => graph.atoms[a].source - graph.atoms[b].source)) {
    hydrogens[atom].forEach((hydrogen, index) => (hydrogen.position = placed[atom][index]));
    for (const position of placed[atom].slice(hydrogens[atom].length)) {
      const hydrogen = { symbol: "H", position, charge: 0 };
      kept.add(hydrogen);
      table.atoms.push(hydrogen);
      table.bonds.push({ atoms: [heavy[atom], hydrogen], order: 1 });
    }
  }
  return kept;
}
