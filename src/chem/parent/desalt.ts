import { COMPANION_TIERS, METAL_CATIONS } from "./counter-ions.js";
import { C, H, N, O, isMetal, symbolOf } from "../graph/elements.js";
import type { Graph } from "../graph/graph.js";
import { InputError } from "../input-error.js";
import { withParsed } from "../rdkit/parse.js";
import { withGraphMol } from "../rdkit/rdkit-json.js";
import { inchiKeyOf } from "../rdkit/rdkit.js";
import { neutralise } from "./neutralise.js";

export interface RemovedFragment {
  readonly name: string;
  readonly smiles: string;
  readonly count: number;
}

interface Fragment {
  readonly graph: Graph;
  readonly smiles: string;
  /** The InChIKey of its neutral form. That of an ion can differ in more than its last letter, as nitrate's does. */
  readonly identity: string;
  readonly name: string | undefined;
  readonly tier: number;
}

interface Companion {
  readonly name: string;
  readonly tier: number;
  readonly graph: Graph;
  /** Worked out when a fragment first has its formula. */
  identity?: string;
}

const SKELETON_LENGTH = 14;
let companionsByFormula: ReadonlyMap<string, Companion[]> | undefined;

/** The one compound of interest, without its counter-ions and solvents. */
export function desalt(whole: Graph): { kept: Graph; removed: RemovedFragment[] } {
  const { graph, metals } = releaseMetals(whole);
  const parts = graph.components();
  if (parts.length === 0) {
    throw new InputError("METAL_COMPLEX", "The structure holds only metal ions, which have no pKa here.");
  }
  if (parts.length === 1) return { kept: checkIsMolecule(graph), removed: tally(metals) };

  const pieces = parts.map((atoms) => graph.select(atoms.sort((a, b) => a - b)));
  // In the usual salt one piece cannot be a companion, which spares RDKit the largest.
  const stranger = pieces.find((piece) => companionsLike(piece).length === 0);
  const rest = pieces.filter((piece) => piece !== stranger).map(identify);
  if (stranger && rest.every(isCompanion)) {
    return { kept: checkIsMolecule(stranger), removed: tally([...metals, ...rest]) };
  }

  const fragments = stranger ? rest.toSpliced(pieces.indexOf(stranger), 0, identify(stranger)) : rest;
  const topTier = Math.max(...fragments.map(({ tier }) => tier));
  const candidates = fragments.filter(({ tier }) => tier === topTier);
  const compounds = new Map(candidates.map(({ identity, smiles }) => [identity, smiles]));
  const isRacemate =
    compounds.size === 2 && [...compounds.keys()][1] === identityOf(mirrored(candidates[0].graph));
  if (compounds.size > 1 && !isRacemate) {
    const examples = [...compounds.values()].slice(0, 3).join(", ");
    throw new InputError(
      "MIXTURE",
      `The structure is a mixture of ${compounds.size} compounds (${examples}). Send each on its own.`,
    );
  }
  const others = fragments
    .filter((fragment) => fragment !== candidates[0])
    .map(({ name, smiles, tier, identity }) => {
      const copy = identity === candidates[0].identity ? "another copy of the compound" : "its enantiomer";
      return { name: name && tier < topTier ? name : copy, smiles };
    });
  if (isRacemate) for (const atom of candidates[0].graph.atoms) atom.stereoGroup ??= "and -1";
  return { kept: checkIsMolecule(candidates[0].graph), removed: tally([...metals, ...others]) };
}

/** Drops simple metal cations, also where a salt is drawn with a covalent bond, as in CC(=O)O[Na]. */
function releaseMetals(whole: Graph): { graph: Graph; metals: Omit<RemovedFragment, "count">[] } {
  if (!whole.atoms.some(({ element }) => isMetal(element)) && whole.bonds.every(({ order }) => order <= 3)) {
    return { graph: whole, metals: [] };
  }
  const graph = whole.clone();
  const metals = [];
  const others = [];
  for (const [index, { element, charge, source }] of graph.atoms.entries()) {
    if (!isMetal(element)) {
      others.push(index);
      continue;
    }
    const name = METAL_CATIONS.get(element);
    const ligands = graph.neighbours[index];
    const isBound = (ligand: number): boolean =>
      graph.element(ligand) === C || graph.bond(index, ligand).order !== 1 || graph.atoms[ligand].charge > 0;
    if (!name || charge < 0 || ligands.some(isBound)) {
      throw new InputError(
        "METAL_COMPLEX",
        `Atom ${source} is ${symbolOf(element)}: metal complexes are not supported. Send the free ligand.`,
      );
    }
    for (const ligand of ligands) graph.atoms[ligand].charge--;
    const ionCharge = charge + ligands.length;
    metals.push({ name, smiles: `[${symbolOf(element)}${["", "+"][ionCharge] ?? `+${ionCharge}`}]` });
  }
  const rest = graph.select(others);
  if (rest.bonds.some(({ order }) => order > 3)) {
    throw new InputError(
      "INVALID_STRUCTURE",
      "Only single, double, triple and aromatic bonds are supported.",
    );
  }
  return { graph: rest, metals };
}

function identify(graph: Graph): Fragment {
  const [identity, smiles] = [identityOf(graph), withGraphMol(graph, (mol) => mol.get_smiles())];
  // Borate has one atom more than its acid.
  const known = companionsLike(neutralise(graph)).findLast((companion) =>
    (companion.identity ??= identityOf(companion.graph)).startsWith(identity.slice(0, SKELETON_LENGTH)),
  );
  const name = smiles === "[OH-]" ? "hydroxide" : known?.name;
  return { graph, smiles, identity, name, tier: known?.tier ?? Infinity };
}

const identityOf = (graph: Graph): string => withGraphMol(neutralise(graph), inchiKeyOf);

function mirrored(graph: Graph): Graph {
  const image = graph.clone();
  for (const atom of image.atoms)
    atom.chirality = atom.chirality?.with(0, atom.chirality[1]).with(1, atom.chirality[0]);
  return image;
}

const isCompanion = (fragment: Fragment): fragment is Fragment & { name: string } => fragment.tier < Infinity;

/** Without hydrogens, so that it is the same for every charge form. */
const formulaOf = ({ atoms }: Graph): string => String(atoms.map(({ element }) => element).sort());

/** Those with the fragment's formula. */
function companionsLike(fragment: Graph): Companion[] {
  companionsByFormula ??= Map.groupBy(
    COMPANION_TIERS.flatMap((names, tier) =>
      Object.entries(names).map(([name, smiles]) =>
        withParsed(smiles, ({ graph }) => ({ name, tier, graph })),
      ),
    ),
    ({ graph }) => formulaOf(graph),
  );
  return companionsByFormula.get(formulaOf(fragment)) ?? [];
}

function checkIsMolecule(graph: Graph): Graph {
  if (graph.atoms.some(({ element }) => element === H)) {
    throw new InputError("INVALID_STRUCTURE", "A hydrogen atom is not bound to exactly one heavy atom.");
  }
  // Nitroxides and nitric oxide are stable; any other unpaired electron is a forgotten H or charge.
  const isInNitroxide = (atom: number): boolean =>
    graph.neighbours[atom].some((other) => {
      const pair = [graph.element(atom), graph.element(other)];
      return pair.includes(N) && pair.includes(O);
    });
  const radical = graph.atoms.find((atom, index) => atom.radicalElectrons > 0 && !isInNitroxide(index));
  if (radical) {
    throw new InputError(
      "RADICAL",
      `Atom ${radical.source} (${symbolOf(radical.element)}) has an unpaired electron. Check its hydrogens and charge.`,
    );
  }
  return graph;
}

function tally(fragments: readonly Omit<RemovedFragment, "count">[]): RemovedFragment[] {
  const bySmiles = new Map<string, RemovedFragment>();
  for (const { name, smiles } of fragments) {
    bySmiles.set(smiles, { name, smiles, count: (bySmiles.get(smiles)?.count ?? 0) + 1 });
  }
  return [...bySmiles.values()];
}
