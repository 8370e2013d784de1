import {
  columnKey,
  DEPROTONATED_COLUMN,
  findColumn,
  findNamedColumn,
  listColumns,
  PROTONATED_COLUMN,
} from "../columns.js";
import { FileError } from "../record.js";

export type AcidOrBase = "acid" | "base";

/** A column of pKa values, and the positions (-1 if absent) of the columns that say more about them. */
export interface ValueColumn {
  position: number;
  /** When the column's name says so, as in `acidic pKa`. */
  kind?: AcidOrBase;
  step: number;
  atom: number;
  /** The number that the atom column gives to the first atom. */
  firstAtom: 0 | 1;
}

export interface MeasurementColumns {
  values: ValueColumn[];
  /** Columns that may say "acidic" or "basic". */
  kinds: number[];
  protonated: number;
  deprotonated: number;
  /** Columns that may hold `acid forms>>base forms`. */
  reactions: number[];
}

/** Words that leave a column a measured pKa. Any other word (`predicted`, `marvin`, `error`) does not. */
const NEUTRAL_WORDS =
  /experimental|experiment|exptl?|exp|measured|meas|observed|obs|literature|lit|apparent|macro|processed|values?|strongest|most|mean|water|aqueous/g;
const VALUE_COLUMN = /^(acid(?:ic)?|bas(?:e|ic))?pka(acid(?:ic)?|bas(?:e|ic))?(\d{1,2})?$/;
const STEP_COLUMNS = [/^fromcharge$/, /charge(state)?(step|transition)$/, /^(step|transition)$/];
const KIND_COLUMN = /type$|^(acid(ic)?(or)?bas(e|ic)|bas(e|ic)(or)?acid(ic)?|kind|class)$/;

export function parseKind(text = ""): AcidOrBase | undefined {
  if (/^acid(ic)?$/i.test(text.trim())) return "acid";
  return /^bas(e|ic)$/i.test(text.trim()) ? "base" : undefined;
}

function valuePositions(names: string[], valueName?: string): number[] {
  if (valueName !== undefined) return [findNamedColumn(names, valueName)].filter((position) => position >= 0);
  const positions = names.flatMap((name, position) => (describe(name) ? [position] : []));
  for (const position of positions) {
    const meaning = JSON.stringify(describe(names[position]));
    const rivals = positions.filter((other) => JSON.stringify(describe(names[other])) === meaning);
    if (rivals.some((other) => columnKey(names[other]) !== columnKey(names[position]))) {
      const columns = listColumns(rivals.map((other) => names[other]));
      throw new FileError(`Each of ${columns} could hold the measured pKa. Say which column does.`);
    }
  }
  return positions.length > 0
    ? positions
    : [findColumn(names, [/^target$/])].filter((position) => position >= 0);
}

function describe(name: string): { kind?: AcidOrBase; number: string } | undefined {
  const match = VALUE_COLUMN.exec(columnKey(name.replace(/\(.*°.*\)/, "")).replace(NEUTRAL_WORDS, ""));
  // "Δ pKa" and "± pKa" lose their meaning with their symbol.
  if (!match || /[Δδσ±]/.test(name)) return undefined;
  return { kind: parseKind(match[1] ?? match[2]), number: match[3] ?? "" };
}

export function findMeasurementColumns(names: string[], valueName?: string): MeasurementColumns {
  const positions = valuePositions(names, valueName);
  const matching = (pattern: RegExp): number[] =>
    names.flatMap((name, position) => (pattern.test(columnKey(name)) ? [position] : []));
  // A step, an atom or a pair with no number can only belong to a lone value.
  const unnumbered = (patterns: RegExp[]): number =>
    positions.length === 1 ? findColumn(names, patterns) : -1;
  const values = positions.map((position): ValueColumn => {
    const { kind, number = "" } = describe(names[position]) ?? {};
    const own = (stem: string): number =>
      number ? findColumn(names, [new RegExp(`^${stem}${number}$`)]) : -1;
    const either = (first: number, second: number): number => (first >= 0 ? first : second);
    const step = either(own("fromcharge"), unnumbered(STEP_COLUMNS));
    const chemAxonAtom = own("id");
    if (chemAxonAtom >= 0) return { position, kind, step, atom: chemAxonAtom, firstAtom: 1 };
    const atom = either(own("atomindex"), unnumbered([/^atom(index|idx)$/]));
    return { position, kind, step, atom, firstAtom: 0 };
  });
  return {
    values,
    kinds: positions.length === 1 ? matching(KIND_COLUMN) : [],
    protonated: unnumbered([PROTONATED_COLUMN]),
    deprotonated: unnumbered([DEPROTONATED_COLUMN]),
    reactions: positions.length === 1 ? matching(/smiles|^(structure|reaction|microstates)$/) : [],
  };
}
