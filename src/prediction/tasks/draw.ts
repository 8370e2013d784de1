import { microstateMolblock, sentMolblock } from "../../depict/depict.js";
import { Ligand, type LigandOptions } from "../../depict/ligand.js";
import { microstateSmiles } from "../../depict/microstate-smiles.js";
import { structureSvg, type AtomLabel } from "../../depict/structure-svg.js";
import { eachInput } from "../../workers/task.js";
import { parentOf } from "./parents.js";

const drawSmiles = eachInput((input: { smiles: string; protonated: boolean[] }) =>
  microstateSmiles(parentOf(input.smiles), input.protonated),
);

const drawMolblock = eachInput((input: { structure: string; protonated: boolean[] | null }) =>
  microstateMolblock(input.structure, input.protonated),
);

export interface LigandInput {
  readonly structure: string;
  readonly states: boolean[][];
}

const compareTautomers = eachInput(({ structure, states }: LigandInput) => {
  const ligand = new Ligand(structure);
  return states.map((state) => ligand.compare(state));
});

const drawLigands = eachInput(({ structure, states, options }: LigandInput & { options: LigandOptions }) => {
  const ligand = new Ligand(structure);
  return states.map((state) => ligand.draw(state, options));
});

const drawAsSent = eachInput(sentMolblock);

export interface SvgInput {
  readonly smiles: string;
  readonly protonated: boolean[] | null;
  readonly labels: AtomLabel[];
  readonly size: { width: number; height: number };
}

const drawSvg = eachInput(({ smiles, protonated, labels, size }: SvgInput) =>
  structureSvg(parentOf(smiles), protonated, labels, size),
);

export const drawingTasks = { drawSmiles, drawMolblock, compareTautomers, drawLigands, drawAsSent, drawSvg };

declare module "../../workers/task.js" {
  interface TaskGroups {
    drawing: typeof drawingTasks;
  }
}
