/** Measured ratios of tautomers in water. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import type { Parent } from "#src/chem/parent/parent.js";
import { standardise } from "#src/chem/parent/standardise.js";
import { kcalPerLogUnit } from "#src/equilibrium/water.js";
import { type Example, type Label, ratioLabel, stateWith } from "./labels.js";
import { parentOf, unlessRefused } from "./usable-rows.js";

const WEIGHT = 0.5;
/** A form that a source calls preferred is taken to lead by at least this. */
const PREFERENCE = 0.7;

interface Ratio {
  readonly forms: readonly string[];
  /** log10 of the first form over the second. */
  readonly value: number;
  readonly bound: Label["bound"];
}

/** The state that a structure is drawn in, if it is a form of this parent. */
export function drawnState(parent: Parent, smiles: string): boolean[] | undefined {
  const drawn = unlessRefused(() => standardise(smiles));
  return drawn?.parent.smiles === parent.smiles ? stateWith(parent, drawn.sentHydrogens) : undefined;
}

async function readRatios(dataFolder: string): Promise<Ratio[]> {
  const read = (file: string): Promise<Buffer> => readFile(join(dataFolder, "measured", file));
  const energies = parse(await read("tautomers.txt"), { from_line: 2, trim: true }).map(
    ([, first, second, kcal]): Ratio => ({
      forms: [first, second],
      value: Number(kcal) / kcalPerLogUnit(25),
      bound: 0,
    }),
  );
  const options = { delimiter: "\t", columns: true, quote: false, relax_column_count: true } as const;
  const tautobase = parse<Record<string, string>>(await read("tautobase-smirks.txt"), options)
    .filter((row) => row["State/Solvent"] === "Water")
    .flatMap((row): Ratio[] => {
      const forms = row.Smirks.replaceAll(/:\d+\]/g, "]").split(">>");
      const logK = parseFloat(row["log K"]);
      if (Number.isFinite(logK)) return [{ forms, value: -logK, bound: 0 }];
      if (row.Preferred !== "1" && row.Preferred !== "2") return [];
      return [{ forms: row.Preferred === "1" ? forms : forms.toReversed(), value: PREFERENCE, bound: 1 }];
    });
  return [...energies, ...tautobase];
}

/** The two files overlap, so each pair of states counts once. */
export async function tautomerExamples(dataFolder: string): Promise<Example[]> {
  const seen = new Set<string>();
  return (await readRatios(dataFolder)).flatMap(({ forms, value, bound }) => {
    const parent = parentOf(forms[0]);
    const [first, second] = forms.map((smiles) => parent && drawnState(parent, smiles));
    if (!parent || !first || !second || String(first) === String(second)) return [];
    const key = [parent.smiles, ...[first, second].map(String).sort()].join(" ");
    if (seen.has(key)) return [];
    seen.add(key);
    return [{ parent, labels: [ratioLabel(first, second, value, WEIGHT, bound)] }];
  });
}
