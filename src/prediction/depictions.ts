import { isMolblock } from "../chem/molfile/molfile.js";
import type { TautomerComparison } from "../depict/drawn-tautomer.js";
import type { DrawnForm, LigandOptions } from "../depict/ligand.js";
import { AQUEOUS_RANGE } from "../equilibrium/active-sites.js";
import { microPKa } from "../equilibrium/energy-model.js";
import { kindAt } from "../equilibrium/ionisation.js";
import type { MoleculeError } from "../errors.js";
import { checkBetween, IMAGE_SIDE } from "./limits.js";
import { macroSteps } from "./views/macro-step.js";
import { Microstate } from "./views/microstate.js";
import type { Prediction } from "./views/prediction.js";
import type { SvgInput } from "./tasks/draw.js";
import type { Priority, WorkerPool } from "../workers/pool.js";

/** A prediction stands for its parent. */
export type Depicted = Prediction | Microstate;

export type SvgLabels = "pKa" | "pKaAndUncertainty" | "none";

export interface Picture {
  readonly subject: Depicted;
  readonly labels: SvgLabels;
  readonly width: number;
  readonly height: number;
}

export function checkPictureSize({ width, height }: Pick<Picture, "width" | "height">): void {
  checkBetween("width", width, IMAGE_SIDE);
  checkBetween("height", height, IMAGE_SIDE);
}

/** Writes structures in the workers. Each method gives a text or an error for each input, in order. */
export class Depictions {
  constructor(private readonly pool: WorkerPool) {}

  async smiles(microstates: readonly Microstate[], priority?: Priority): Promise<(string | MoleculeError)[]> {
    const keyOf = ({ molecule, state }: Microstate) => `${molecule.smiles} ${state.join("")}`;
    const undrawn = microstates.filter((microstate) => microstate.storedSmiles === undefined);
    const distinct = new Map(undrawn.map((microstate) => [keyOf(microstate), microstate]));
    const inputs = [...distinct.values()].map(({ molecule, parentState }) => {
      return { smiles: molecule.smiles, protonated: parentState };
    });
    const results = await this.pool.run("drawSmiles", inputs, priority);
    const drawn = new Map([...distinct.keys()].map((key, position) => [key, results[position]]));
    return microstates.map((microstate) => microstate.storedSmiles ?? drawn.get(keyOf(microstate))!);
  }

  /** Each list holds microstates of one molecule. */
  tautomerComparisons(
    lists: readonly (readonly Microstate[])[],
    priority?: Priority,
  ): Promise<(TautomerComparison[] | MoleculeError)[]> {
    return this.pool.run("compareTautomers", lists.map(ligandInput), priority);
  }

  /** For each list of one molecule's microstates, and each of those, its isomers as they go to docking. */
  async ligands(
    lists: readonly (readonly Microstate[])[],
    options: LigandOptions,
    priority?: Priority,
  ): Promise<(DrawnForm[][] | MoleculeError)[]> {
    // Most forms of a SMILES are stored, and need no second look at what was sent.
    const needsDrawing = (list: readonly Microstate[]) => {
      const { structure } = list[0].molecule;
      if (options.molblocks || options.keepTautomer || isMolblock(structure) || structure.includes("[N@"))
        return true;
      return options.amineIsomers && list.some(({ storedSmiles }) => storedSmiles?.includes("[NH+]") ?? true);
    };
    const redrawn = new Set(lists.filter(needsDrawing));
    const [drawn, smiles] = await Promise.all([
      this.pool.run(
        "drawLigands",
        [...redrawn].map((list) => ({ ...ligandInput(list), options })),
        priority,
      ),
      this.smiles(lists.filter((list) => !redrawn.has(list)).flat(), priority),
    ]);
    return lists.map((list) => {
      if (redrawn.has(list)) return drawn.shift()!;
      const texts = smiles.splice(0, list.length);
      return (
        texts.find((text) => text instanceof Error) ??
        texts.map((text) => [{ smiles: text as string, share: 1, warnings: [] }])
      );
    });
  }

  /** In the caller's atom order and coordinates. */
  molblocks(subjects: readonly Depicted[], priority?: Priority): Promise<(string | MoleculeError)[]> {
    const inputs = subjects.map(partsOf).map(({ molecule, protonated }) => {
      return { structure: molecule.structure, protonated };
    });
    return this.pool.run("drawMolblock", inputs, priority);
  }

  /** Each structure just as it was sent, counter-ions included, so that atom indices hold in it. */
  sentMolblocks(molecules: readonly Prediction[], priority?: Priority): Promise<(string | MoleculeError)[]> {
    return this.pool.run(
      "drawAsSent",
      molecules.map(({ structure }) => structure),
      priority,
    );
  }

  svgs(pictures: readonly Picture[], priority?: Priority): Promise<(string | MoleculeError)[]> {
    pictures.forEach(checkPictureSize);
    const inputs = pictures.map(({ subject, labels, width, height }) => {
      const { molecule, protonated } = partsOf(subject);
      return {
        smiles: molecule.smiles,
        protonated,
        labels: labelsOf(subject, labels),
        size: { width, height },
      };
    });
    return this.pool.run("drawSvg", inputs, priority);
  }
}

function ligandInput(microstates: readonly Microstate[]) {
  return {
    structure: microstates[0].molecule.structure,
    states: microstates.map(({ parentState }) => parentState),
  };
}

function partsOf(subject: Depicted): { molecule: Prediction; protonated: boolean[] | null } {
  return subject instanceof Microstate
    ? { molecule: subject.molecule, protonated: subject.parentState }
    : { molecule: subject, protonated: null };
}

/** A molecule shows its macro-pKa values, and a microstate the micro-pKa of each site in that state. */
function labelsOf(subject: Depicted, style: SvgLabels): SvgInput["labels"] {
  if (style === "none") return [];
  const values =
    subject instanceof Microstate
      ? subject.molecule.sites.map((site) => ({
          site,
          kind: kindAt(subject.molecule.record.energetics, subject.state, site.index),
          value: microPKa(subject.molecule.record.energetics, subject.state, site.index),
          uncertainty: subject.molecule.widened(
            subject.molecule.uncertaintyAt(site),
            subject.charge + 1 - subject.state[site.index],
          ),
        }))
      : macroSteps(subject);
  return values
    .filter(({ value }) => value >= AQUEOUS_RANGE.min && value <= AQUEOUS_RANGE.max)
    .map(({ site, kind, value, uncertainty }) => {
      const text = style === "pKa" ? value.toFixed(1) : `${value.toFixed(1)} ± ${uncertainty.toFixed(1)}`;
      return { atom: site.parentAtom, kind, text };
    });
}
