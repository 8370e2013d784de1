import { C } from "../chem/graph/elements.js";
import type { Graph } from "../chem/graph/graph.js";
import { placeHydrogens } from "./hydrogen-positions.js";
import type { ConnectionTable, DrawnAtom, DrawnBond } from "../formats/molfile/table.js";
import { readV2000 } from "../formats/molfile/v2000.js";
import { readV3000 } from "../formats/molfile/v3000.js";

const HEADER_LINES = 3;
const HYDROGEN_SYMBOLS = new Set(["H", "D", "T"]);
/** A double bond in a smaller ring can only be cis. */
const SMALLEST_TRANS_RING = 8;

/**
 * Edits a molblock until it shows `form`, whose atoms have their `source` in it and had `sentHydrogens`.
 * Atoms that it lacks are removed, and added hydrogens come last.
 */
export function redraw(molblock: string, form: Graph, sentHydrogens: readonly number[]): string {
  const graph = form.clone();
  const lines = molblock.split(/\r?\n/);
  const versioned = lines.findIndex((line) => /^[ \d]{6}.*V[23]000\s*$/.test(line));
  const counts = versioned < 0 ? HEADER_LINES : versioned;
  const header = ["", "", "", ...lines.slice(0, counts)].slice(-HEADER_LINES);
  const body = lines.slice(
    counts,
    lines.findIndex((line) => line.startsWith("M  END")),
  );
  const table = body[0].includes("V3000") ? readV3000(body) : readV2000(body);
  const is3D = header[1].slice(20, 22) === "3D" || table.atoms.some(({ position }) => position[2] !== 0);

  const heavy = graph.atoms.map(({ source }) => table.atoms[source]);
  const hydrogens = heavy.map((): DrawnAtom[] => []);
  const indices = new Map(heavy.map((atom, index) => [atom, index]));
  const bonds = new Array<DrawnBond>(graph.bonds.length);
  for (const bond of table.bonds) {
    const [first, second] = bond.atoms.map((atom) => indices.get(atom));
    const [bearer, other] = first === undefined ? [second, bond.atoms[0]] : [first, bond.atoms[1]];
    if (first !== undefined && second !== undefined) bonds[graph.bondIndex(first, second)] = bond;
    else if (bearer !== undefined && HYDROGEN_SYMBOLS.has(other.symbol)) hydrogens[bearer].push(other);
  }

  matchEnds(graph, bonds, sentHydrogens);
  graph.atoms.forEach(({ charge, hydrogens }, index) => {
    heavy[index].charge = charge;
    heavy[index].isChanged = hydrogens !== sentHydrogens[index];
  });
  setBondOrders(graph, bonds, is3D);
  const kept = setHydrogens(table, graph, { heavy, hydrogens, sentHydrogens, is3D });
  table.atoms = table.atoms.filter((atom) => kept.has(atom));
  table.bonds = table.bonds.filter(({ atoms }) => atoms.every((atom) => kept.has(atom)));
  graph.atoms.forEach(({ element }, index) => {
    if (heavy[index].isChanged && element === C && graph.piBonds(index) > 0) flatten(heavy[index], table);
  });
  return [...header, ...table.write(), "M  END", ""].join("\n");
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
): Set<DrawnAtom> {
  const isCarbon = (atom: number) => graph.element(atom) === C;
  const isComplete = (atom: number) => hydrogens[atom].length === sentHydrogens[atom];
  const isLabelled = (atom: DrawnAtom) => Number(atom.symbol !== "H" || table.isLabelled(atom));
  const hasPlain = (own: readonly DrawnAtom[]) => !own.every(isLabelled);
  const drawsSome = hydrogens.some(hasPlain) || (is3D && !sentHydrogens.some(Boolean));
  // Docking programs draw every hydrogen, or only the polar ones.
  const drawsAllOn = (carbon: boolean) =>
    drawsSome && heavy.every((_, atom) => isCarbon(atom) !== carbon || isComplete(atom));
  const [onCarbon, onOthers] = [drawsAllOn(true), drawsAllOn(false)];
  const changed = [...heavy.keys()].filter((atom) => graph.atoms[atom].hydrogens !== sentHydrogens[atom]);
  const explicit = changed.filter(
    (atom) => (isCarbon(atom) ? onCarbon : onOthers) || (hasPlain(hydrogens[atom]) && isComplete(atom)),
  );

  for (const atom of changed) {
    hydrogens[atom] = hydrogens[atom]
      .sort((a, b) => isLabelled(b) - isLabelled(a))
      .slice(0, graph.atoms[atom].hydrogens);
  }
  const kept = new Set([...heavy, ...hydrogens.flat()]);
  for (const atom of explicit.sort((a, b) => graph.atoms[a].source - graph.atoms[b].source)) {
    const own = hydrogens[atom];
    const positions = placeHydrogens(graph, atom, {
      heavy: heavy.map(({ position }) => position),
      own: own.map(({ position }) => position),
      others: [...kept]
        .filter((other) => other !== heavy[atom] && !own.includes(other))
        .map(({ position }) => position),
      is3D,
    });
    own.forEach((hydrogen, index) => (hydrogen.position = positions[index]));
    for (const position of positions.slice(own.length)) {
      const hydrogen = { symbol: "H", position };
      kept.add(hydrogen);
      table.atoms.push(hydrogen);
      table.bonds.push({ atoms: [heavy[atom], hydrogen], order: 1 });
    }
  }
  return kept;
}
