import type { Graph } from "../chem/graph/graph.js";
import type { Parent } from "../chem/parent/parent.js";
import { SMILES_ATOM } from "../chem/rdkit/parse.js";
import { PiSystem } from "../chem/graph/pi-system.js";
import { aromaticRings } from "../chem/tautomers/tautomer-cost.js";

/** An atom with nothing but hydrogens and a charge: no isotope and no stereo mark. */
const PLAIN_ATOM = /^\[?([A-Za-z])H?\d?\]?$/;
const AROMATIC_ATOM = /^\[?[a-z]/;

/**
 * The parent's SMILES with the hydrogens and charges of `form`, which saves rebuilding it in RDKit.
 * Undefined unless the two differ only on plain atoms, and in the bonds of aromatic rings, which SMILES leaves out.
 */
export function editedSmiles({ graph, smiles }: Parent, form: Graph): string | undefined {
  const tokens = smiles.match(SMILES_ATOM) ?? [];
  // A hydrogen that is written as an atom would shift the count.
  if (graph.charge !== 0 || tokens.length !== graph.atoms.length) return undefined;
  if (form.atoms.length !== graph.atoms.length || graph.hasStereoGroups) return undefined;
  if (!keepsWrittenBonds(graph, form, tokens)) return undefined;
  const edited = tokens.map((token, atom) => {
    const { hydrogens, charge } = form.atoms[atom];
    if (hydrogens === graph.atoms[atom].hydrogens && charge === graph.atoms[atom].charge) return token;
    const symbol = PLAIN_ATOM.exec(token)?.[1];
    if (charge === 0) return symbol === "n" ? ["n", "[nH]"][hydrogens] : undefined;
    const ion = `[${symbol}${["", "H"][hydrogens] ?? `H${hydrogens}`}${charge > 0 ? "+" : "-"}]`;
    return symbol !== undefined && Math.abs(charge) === 1 ? ion : undefined;
  });
  let position = 0;
  return edited.includes(undefined) ? undefined : smiles.replace(SMILES_ATOM, () => edited[position++]!);
}

function keepsWrittenBonds(graph: Graph, form: Graph, tokens: readonly string[]): boolean {
  const changed = form.bonds.filter(({ order }, bond) => order !== graph.bonds[bond].order);
  if (changed.length === 0) return true;
  // A ring of aromatic atoms can still have a written bond, as fluoranthene's middle one has.
  const candidates = graph.rings.filter((ring) => ring.every((atom) => AROMATIC_ATOM.test(tokens[atom])));
  const rings = aromaticRings(graph, candidates, new PiSystem(graph).pairing);
  return changed.every(({ from, to }) => rings.some((ring) => ring.includes(from) && ring.includes(to)));
}
