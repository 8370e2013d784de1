import { microstateMolblock, microstateSmiles, sentMolblock } from "../../depict/depict.js";
import { Ligand, type LigandOptions } from "../../depict/ligand.js";
import { structureSvg, type AtomLabel } from "../../depict/structure-svg.js";
import { eachInput } from "../../workers/task.js";
import { parentOf } from "./parents.js";

export const drawSmiles = eachInput((input: { smiles: string; protonated: boolean[] }) =>
  microstateSmiles(parentOf(input.smiles), input.protonated),
);

export const drawMolblock = eachInput((input: { structure: string; protonated: boolean[] | null }) =>
  microstateMolblock(input.structure, input.protonated),
);

export interface LigandInput {
  readonly structure: string;
  readonly states: boolean[][];
}

export const compareTautomers = eachInput(({ structure, states }: LigandInput) => {
  const ligand = new Ligand(structure);
  return states.map((state) => ligand.compare(state));
});

export const drawLigands = eachInput(
  ({ structure, states, options }: LigandInput & { options: LigandOptions }) => {
    const ligand = new Ligand(structure);
    return states.map((state) => ligand.draw(state, options));
  },
);

export const drawAsSent = eachInput(sentMolblock);

export interface SvgInput {
  readonly smiles: string;
  readonly protonated: boolean[] | null;
  readonly labels: AtomLabel[];
  readonly size: { width: number; height: number };
}

export const drawSvg = eachInput(({ smiles, protonated, labels, size }: SvgInput) =>
  structureSvg(parentOf(smiles), protonated, labels, size),
);
