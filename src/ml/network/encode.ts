import type { Parent } from "../../chem/parent/parent.js";
import { SITE_GROUPS, type SiteGroup, TYPICAL_PKA } from "../../chem/sites/site-groups.js";
import { ATOM_FEATURES, atomFeatures } from "./atom-features.js";
import { isCisPath, isConjugatedPath, pathFinder } from "./paths.js";

/** A message is chosen by its bond: in a planar ring, multiple or single. The atom's own fills empty slots. */
const MESSAGE_KINDS = 4;
const OWN_MESSAGE = 3;
const MESSAGE_SLOTS = 4;
/** A site reads this many of its nearest atoms directly, in whole shells so that symmetry is kept. */
const SURROUNDING_SLOTS = 32;
const SURROUNDING_DISTANCE = 10;

type Axis = "molecule" | "atom" | "site" | "pair";

interface InputLayout {
  /** What a row stands for. */
  readonly per: Axis;
  readonly width: number;
  readonly type: "float32" | "int32";
  /** Set where values are indices, which must be offset when molecules are joined into a batch. */
  readonly indexes?: { readonly axis: Axis; readonly stride: number };
}

/** The network's inputs. The trainer reads this table too, so the two cannot disagree. */
export const INPUTS = {
  atoms: { per: "atom", width: ATOM_FEATURES, type: "float32" },
  messages: {
    per: "atom",
    width: MESSAGE_SLOTS,
    type: "int32",
    indexes: { axis: "atom", stride: MESSAGE_KINDS },
  },
  /** The first atom, and the one after the last. */
  atomRanges: { per: "molecule", width: 2, type: "int32", indexes: { axis: "atom", stride: 1 } },
  siteAtoms: { per: "site", width: 1, type: "int32", indexes: { axis: "atom", stride: 1 } },
  siteGroups: { per: "site", width: 1, type: "int32" },
  /** The typical pKa of the group, and the reference occupancy. */
  sitePriors: { per: "site", width: 2, type: "float32" },
  surroundingAtoms: {
    per: "site",
    width: SURROUNDING_SLOTS,
    type: "int32",
    indexes: { axis: "atom", stride: 1 },
  },
  /** Path codes plus one; 0 marks an empty slot. */
  surroundingPaths: { per: "site", width: SURROUNDING_SLOTS, type: "int32" },
  pairSites: { per: "pair", width: 2, type: "int32", indexes: { axis: "site", stride: 1 } },
  pairPaths: { per: "pair", width: 1, type: "int32" },
  pairPriors: { per: "pair", width: 1, type: "float32" },
} as const satisfies Record<string, InputLayout>;

export type InputName = keyof typeof INPUTS;
export const INPUT_NAMES = Object.keys(INPUTS) as InputName[];
export const layoutOf = (name: InputName): InputLayout => INPUTS[name];

export interface Encoded {
  readonly rows: Readonly<Record<Axis, number>>;
  readonly inputs: Readonly<Record<InputName, Float32Array | Int32Array>>;
}

/** Groups whose ions spread their charge over the conjugated system that they belong to. */
const DELOCALISED: ReadonlySet<SiteGroup> = new Set([
  "enol",
  "amide",
  "imide",
  "ring N-H",
  "conjugated N-H",
  "amidine",
  "guanidine",
  "imine",
  "azo N",
  "aromatic N",
  "tautomeric ring N",
  "thione",
  "conjugated carbonyl",
]);

/**
 * Charges repel about this much: 3 in ethylenediamine, 1 in succinic acid. A cis bond brings them two bonds nearer.
 * Two that spread over one conjugated system repel more: 6 in pyrazine, 9 in biguanide.
 */
function typicalCoupling(bonds: number, pathCode: number, areDelocalised: boolean): number {
  // On one atom, a coupling would only favour the state that is the neutral atom over again.
  if (bonds === 0) return 0;
  const distance = isCisPath(pathCode) ? Math.max(3, bonds - 2) : bonds;
  const conjugation = areDelocalised && isConjugatedPath(pathCode) ? 2 : 1;
  return Math.min(8, (27 * conjugation) / distance ** 2);
}

function allocate(rows: Encoded["rows"]): Record<InputName, Float32Array | Int32Array> {
  const arrays = INPUT_NAMES.map((name) => {
    const { per, width, type } = INPUTS[name];
    return [name, new (type === "float32" ? Float32Array : Int32Array)(rows[per] * width)];
  });
  return Object.fromEntries(arrays) as Record<InputName, Float32Array | Int32Array>;
}

/** Pairs of sites come in the order (1,0), (2,0), (2,1), (3,0) and so on. */
export function encode(parent: Parent): Encoded {
  const { graph, blend, sites } = parent;
  const rows = {
    molecule: 1,
    atom: graph.atoms.length,
    site: sites.length,
    pair: (sites.length * (sites.length - 1)) / 2,
  };
  const inputs = {
    ...allocate({ ...rows, atom: 0 }),
    atoms: atomFeatures(parent),
    atomRanges: Int32Array.of(0, rows.atom),
    messages: new Int32Array(rows.atom * MESSAGE_SLOTS),
  };

  graph.neighbours.forEach((neighbours, atom) => {
    const sources = neighbours.map((other, position) => {
      const { inPlanarRing, order } = blend.bonds[graph.bondsAt[atom][position]];
      return other * MESSAGE_KINDS + (inPlanarRing ? 0 : order > 1 ? 1 : 2);
    });
    // Of the six neighbours in SF5, fluorines are the ones to leave out.
    const degreeOf = (source: number): number => graph.degree(Math.floor(source / MESSAGE_KINDS));
    if (sources.length > MESSAGE_SLOTS) sources.sort((a, b) => degreeOf(b) - degreeOf(a));
    for (let slot = 0; slot < MESSAGE_SLOTS; slot++) {
      inputs.messages[atom * MESSAGE_SLOTS + slot] = sources[slot] ?? atom * MESSAGE_KINDS + OWN_MESSAGE;
    }
  });

  const pathsFrom = pathFinder(parent);
  const paths = sites.map(({ atom }) => pathsFrom(atom));
  let pair = 0;
  sites.forEach(({ atom, group, referenceOccupancy }, site) => {
    const { order, distance, code } = paths[site];
    inputs.siteAtoms[site] = atom;
    inputs.siteGroups[site] = SITE_GROUPS.indexOf(group);
    inputs.sitePriors.set([TYPICAL_PKA[group], referenceOccupancy], 2 * site);
    const crowdedShell =
      order.length > SURROUNDING_SLOTS + 1 ? distance[order[SURROUNDING_SLOTS + 1]] : Infinity;
    for (let slot = 0; slot < SURROUNDING_SLOTS && slot + 1 < order.length; slot++) {
      const other = order[slot + 1];
      if (distance[other] >= crowdedShell || distance[other] > SURROUNDING_DISTANCE) break;
      inputs.surroundingAtoms[site * SURROUNDING_SLOTS + slot] = other;
      inputs.surroundingPaths[site * SURROUNDING_SLOTS + slot] = code[other] + 1;
    }
    for (let earlier = 0; earlier < site; earlier++, pair++) {
      inputs.pairSites.set([site, earlier], 2 * pair);
      inputs.pairPaths[pair] = Math.min(code[sites[earlier].atom], paths[earlier].code[atom]) + 1;
      inputs.pairPriors[pair] = typicalCoupling(
        distance[sites[earlier].atom],
        inputs.pairPaths[pair] - 1,
        DELOCALISED.has(group) && DELOCALISED.has(sites[earlier].group),
      );
    }
  });
  return { rows, inputs };
}

/** Joins molecules into one disconnected graph. */
export function joinBatch(molecules: readonly Encoded[]): Encoded {
  const total = (axis: Axis): number => molecules.reduce((sum, { rows }) => sum + rows[axis], 0);
  const rows = { molecule: molecules.length, atom: total("atom"), site: total("site"), pair: total("pair") };
  const inputs = allocate(rows);
  for (const name of INPUT_NAMES) {
    const { indexes } = layoutOf(name);
    const joined = inputs[name];
    let position = 0;
    let offset = 0;
    for (const molecule of molecules) {
      const values = molecule.inputs[name];
      joined.set(values, position);
      if (offset > 0) for (let i = 0; i < values.length; i++) joined[position + i] += offset;
      position += values.length;
      if (indexes) offset += molecule.rows[indexes.axis] * indexes.stride;
    }
  }
  return { rows, inputs };
}
