import { B, C, symbolOf } from "../chem/graph/elements.js";
import type { Graph } from "../chem/graph/graph.js";
import { isMolblock, readMolfile } from "../chem/molfile/molfile.js";
import { repairMolblock } from "../chem/molfile/repair.js";
import { standardise, type Standardised } from "../chem/parent/standardise.js";
import { canonicalSmiles } from "../chem/rdkit/identifiers.js";
import { withParsed } from "../chem/rdkit/parse.js";
import { handedness } from "../chem/rdkit/rdkit-json.js";
import { amineIsomers, openAmines, withChirality } from "./amine-isomers.js";
import { NOT_SENT, withTetrahedralBoron } from "./boronate.js";
import { sentForm, sentMolblock } from "./depict.js";
import { microstateSmiles } from "./microstate-smiles.js";
import { DrawnTautomer, type TautomerComparison } from "./drawn-tautomer.js";
import { redraw, type Wedges } from "./redraw.js";

export interface LigandOptions {
  readonly molblocks?: boolean;
  readonly addHydrogens?: boolean;
  readonly keepTautomer?: boolean;
  readonly amineIsomers?: boolean;
}

export interface DrawnForm {
  readonly smiles: string;
  readonly molblock?: string;
  /** Its part of its microstate, which is less than 1 for each isomer of an amine. */
  readonly share: number;
  readonly warnings: readonly { readonly code: string; readonly message: string }[];
}

/** One structure as it was sent, whose microstates are written to take its place in docking. */
export class Ligand {
  private readonly sent: Standardised;
  private readonly tautomer: DrawnTautomer;
  private readonly guessedAtoms: readonly number[];
  private readonly isPose: boolean;
  private knownMolblock?: string;

  constructor(private readonly structure: string) {
    this.sent = standardise(structure);
    this.tautomer = new DrawnTautomer(this.sent);
    const repaired = isMolblock(structure) ? repairMolblock(structure) : undefined;
    this.knownMolblock = repaired?.molblock;
    this.guessedAtoms = repaired?.guessedAtoms ?? [];
    this.isPose = repaired !== undefined && readMolfile(repaired.molblock).is3D;
  }

  compare(protonated: readonly boolean[]): TautomerComparison {
    const comparison = this.tautomer.compare(sentForm(this.sent, protonated));
    return this.guessedAtoms.length > 0 ? { ...comparison, moves: 0 } : comparison;
  }

  draw(protonated: readonly boolean[], options: LigandOptions): DrawnForm[] {
    const predicted = sentForm(this.sent, protonated);
    const isRestored = options.keepTautomer && this.compare(protonated).moves > 0;
    let form = withTetrahedralBoron(
      isRestored ? this.tautomer.restore(predicted) : predicted,
      this.sent.drawn,
    );
    const warnings = [
      ...this.guessWarnings(),
      ...(isRestored ? this.tautomerWarnings(form) : []),
      ...(this.isPose ? this.shapeWarnings(form) : []),
    ];
    const amines = openAmines(form);
    // In a pose the three other bonds fix the face of the proton.
    const posed =
      this.isPose && (options.molblocks || amines.length > 0) ? this.redrawn(form, options) : undefined;
    if (amines.length > 0) {
      const shown = posed ? readBack(posed, form) : this.tautomer.graph;
      form = withChirality(form, amines, (atom) => shown.atoms[atom].chirality);
    }
    const isomers = options.amineIsomers && !this.isPose ? amineIsomers(form) : [{ graph: form, share: 1 }];
    return isomers.map(({ graph, share }) => {
      const isPlain = !isRestored && amines.every((atom) => !graph.atoms[atom].chirality);
      return {
        smiles: isPlain ? microstateSmiles(this.sent.parent, protonated) : canonicalSmiles(graph),
        ...(options.molblocks && {
          molblock: posed ?? this.wedged(graph, share < 1 ? openAmines(form) : [], options),
        }),
        share,
        warnings,
      };
    });
  }

  private redrawn(form: Graph, { addHydrogens }: LigandOptions, wedges?: Wedges): string {
    this.knownMolblock ??= sentMolblock(this.structure, this.sent.parent.graph.hasStereoGroups);
    return redraw(this.knownMolblock, form, this.sent.drawn, { addHydrogens, wedges });
  }

  /** RDKit is the judge of which way each amine's wedge must point. */
  private wedged(isomer: Graph, amines: readonly number[], options: LigandOptions): string {
    const trial = this.redrawn(isomer, options, new Map(amines.map((atom) => [atom, "up"])));
    if (amines.length === 0) return trial;
    const shown = readBack(trial, isomer);
    const wedges = amines.flatMap((atom) => {
      const { chirality } = shown.atoms[atom];
      const isRight = chirality && handedness(chirality, isomer.atoms[atom].chirality!) === "cw";
      return chirality ? [[atom, isRight ? "up" : "down"] as const] : [];
    });
    return this.redrawn(isomer, options, new Map(wedges));
  }

  private guessWarnings(): DrawnForm["warnings"] {
    if (this.guessedAtoms.length === 0) return [];
    const message = `The file does not say which of atoms ${this.guessedAtoms.join(", ")} holds a hydrogen, so the prediction decides.`;
    return [{ code: "TAUTOMER_NOT_DRAWN", message }];
  }

  private tautomerWarnings(form: Graph): DrawnForm["warnings"] {
    const message =
      this.tautomer.compare(form).moves === 0
        ? "The drawn tautomer is too rare to be predicted. The population is that of the likeliest one."
        : "The drawn tautomer has no such ion, so a hydrogen has moved.";
    return [{ code: "RARE_TAUTOMER", message }];
  }

  private shapeWarnings(form: Graph): DrawnForm["warnings"] {
    const ligands = (graph: Graph, atom: number) => graph.degree(atom) + graph.atoms[atom].hydrogens;
    const { drawn } = this.sent;
    const before = new Map(drawn.atoms.map(({ source }, atom) => [source, ligands(drawn, atom)]));
    const changed = form.atoms
      .filter(
        ({ element, source }, atom) => [B, C].includes(element) && ligands(form, atom) !== before.get(source),
      )
      .sort((a, b) => a.source - b.source)
      .map(({ element, source }) => `${source} (${symbolOf(element)})`);
    if (changed.length === 0) return [];
    const message = `Minimise this pose: it keeps the old shape of atom ${changed.join(" and ")}, which has changed between flat and tetrahedral.`;
    return [{ code: "SHAPE_CHANGED", message }];
  }
}

/** What RDKit sees in a molblock of `form`, in the atom order of `form`. */
function readBack(molblock: string, form: Graph): Graph {
  const place = (atom: number) =>
    form.atoms[atom].source === NOT_SENT ? 1e6 + atom : form.atoms[atom].source;
  const written = [...form.atoms.keys()].sort((a, b) => place(a) - place(b));
  return withParsed(molblock, ({ graph }) =>
    graph.select(form.atoms.map((_, atom) => written.indexOf(atom))),
  );
}
