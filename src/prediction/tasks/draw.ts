import { groupedSmiles, microstateMolblock, microstateSmiles, sentMolblock } from "../../depict/depict.js";
import { structureSvg, type AtomLabel } from "../../depict/structure-svg.js";
import { eachInput } from "../../workers/task.js";
import { parentOf } from "./parents.js";

export const drawSmiles = eachInput((input: { smiles: string; protonated: boolean[] }) =>
  microstateSmiles(parentOf(input.smiles), input.protonated),
);

export const drawMolblock = eachInput((input: { structure: string; protonated: boolean[] | null }) =>
  microstateMolblock(input.structure, input.protonated),
);

export const drawGroupedSmiles = eachInput((input: { structure: string; protonated: boolean[] }) =>
  groupedSmiles(input.structure, input.protonated),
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
