import type { Graph } from "../chem/graph/graph.js";
import { isMolblock, readMolfile, writeMolfile } from "../chem/molfile/molfile.js";
import { repairMolblock } from "../chem/molfile/repair.js";
import { asBetaine } from "../chem/parent/betaine.js";
import { standardise, type Standardised } from "../chem/parent/standardise.js";
import { canonicalSmiles } from "../chem/rdkit/identifiers.js";
import { withParsed } from "../chem/rdkit/parse.js";
import { microstateGraph } from "../chem/sites/microstate.js";
import { withTetrahedralBoron } from "./boronate.js";
import { redraw } from "./redraw.js";

export { canonicalSmiles };

/** A molblock is itself, in a form that RDKit reads. SMILES gets a 2D layout, and keeps its atom order. */
export function sentMolblock(structure: string, hasRoomForGroups = false): string {
  if (isMolblock(structure)) return repairMolblock(structure).molblock;
  return withParsed(structure, ({ mol, graph }) => {
    if (!mol.has_coords()) mol.set_new_coords();
    const molfile = readMolfile(hasRoomForGroups ? mol.get_v3Kmolblock() : mol.get_molblock());
    // RDKit leaves the chiral flag off, which other programs read as a racemate.
    molfile.table.isChiral = graph.atoms.some(({ chirality, stereoGroup }) => chirality && !stereoGroup);
    return writeMolfile(molfile);
  });
}

/** The parent (`protonated` null) or a microstate, as an edit of what the caller drew. */
export function microstateMolblock(structure: string, protonated: readonly boolean[] | null): string {
  const sent = standardise(structure);
  const { graph, blend } = sent.parent;
  const form = protonated ? sentForm(sent, protonated) : asBetaine(graph, blend);
  return redraw(
    sentMolblock(structure, graph.hasStereoGroups),
    withTetrahedralBoron(form, sent.drawn),
    sent.drawn,
  );
}

/** A microstate that leaves a proton on the atom that it was drawn on, where symmetry gives a choice, as in piperazine. */
export function sentForm({ parent, sentHydrogens }: Standardised, protonated: readonly boolean[]): Graph {
  const { sites, graph } = parent;
  const wasProtonated = sites.map(
    (site) => sentHydrogens[site.atom] > graph.atoms[site.atom].hydrogens - Number(site.protonated),
  );
  const textOf = (state: readonly boolean[]): string => canonicalSmiles(microstateGraph(parent, state));
  let nearest = protonated;
  sites.forEach(({ symmetryClass }, site) => {
    for (let twin = 0; twin < site; twin++) {
      const areBothMoved = nearest[site] !== wasProtonated[site] && nearest[twin] !== wasProtonated[twin];
      if (sites[twin].symmetryClass !== symmetryClass || !areBothMoved || nearest[site] === nearest[twin])
        continue;
      const swapped = nearest.with(site, nearest[twin]).with(twin, nearest[site]);
      if (textOf(swapped) === textOf(nearest)) nearest = swapped;
    }
  });
  return microstateGraph(parent, nearest);
}
