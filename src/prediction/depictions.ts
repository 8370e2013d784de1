import { AQUEOUS_RANGE } from "../equilibrium/active-sites.js";
import { microPKa } from "../equilibrium/energy-model.js";
import { kindAt } from "../equilibrium/ionisation.js";
import type { MoleculeError } from "../errors.js";
import { checkBetween, IMAGE_SIDE } from "./limits.js";
import { Microstate } from "./views/microstate.js";
import type { Prediction } from "./views/prediction.js";
import type { SvgInput } from "./tasks/draw.js";
import type { Priority, WorkerPool } from "../workers/pool.js";

/** A prediction stands for its parent. */
export type Subject = Prediction | Microstate;

export type SvgLabels = "pKa" | "pKaAndUncertainty" | "none";

export interface Picture {
  readonly subject: Subject;
  readonly labels: SvgLabels;
  readonly width: number;
  readonly height: number;
}

export function checkPictureSize({ width, height }: Pick<Picture, "width" | "height">): void {
  checkBetween("width", width, IMAGE_SIDE);
  checkBetween("height", height, IMAGE_SIDE);
}

const STEREO_GROUP = /[|,][&o]\d+:|MDLV30\/STE(RAC|REL)/;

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

  /** As `smiles`, but with any enhanced stereo that was sent, which is no part of a parent. */
  async sentSmiles(
    microstates: readonly Microstate[],
    priority?: Priority,
  ): Promise<(string | MoleculeError)[]> {
    const grouped = microstates.filter(({ molecule }) => STEREO_GROUP.test(molecule.structure));
    const inputs = grouped.map(({ molecule, parentState }) => ({
      structure: molecule.structure,
      protonated: parentState,
    }));
    const [plain, drawn] = await Promise.all([
      this.smiles(microstates, priority),
      this.pool.run("drawGroupedSmiles", inputs, priority),
    ]);
    return microstates.map((microstate, position) => drawn[grouped.indexOf(microstate)] ?? plain[position]);
  }

  /** In the caller's atom order and coordinates. */
  molblocks(subjects: readonly Subject[], priority?: Priority): Promise<(string | MoleculeError)[]> {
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

function partsOf(subject: Subject): { molecule: Prediction; protonated: boolean[] | null } {
  return subject instanceof Microstate
    ? { molecule: subject.molecule, protonated: subject.parentState }
    : { molecule: subject, protonated: null };
}

/** A molecule shows its macro-pKa values, and a microstate the micro-pKa of each site in that state. */
function labelsOf(subject: Subject, style: SvgLabels): SvgInput["labels"] {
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
      : subject.steps;
  return values
    .filter(({ value }) => value >= AQUEOUS_RANGE.min && value <= AQUEOUS_RANGE.max)
    .map(({ site, kind, value, uncertainty }) => {
      const text = style === "pKa" ? value.toFixed(1) : `${value.toFixed(1)} ± ${uncertainty.toFixed(1)}`;
      return { atom: site.parentAtom, kind, text };
    });
}
