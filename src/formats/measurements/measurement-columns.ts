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
  /** When the column's name says so, as in `pKa (37 °C)`. */
  temperature?: number;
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
  temperature: number;
  ionicStrength: number;
  /** Both are -1 unless the file is a library's export. */
  id: number;
  record: number;
  /** The names of columns that mention pKa and are not read. */
  ignored: string[];
}

/** Words that leave a column a measured pKa. Any other word (`predicted`, `marvin`, `error`) does not. */
export const NEUTRAL_WORDS =
  /experimental|experiment|exptl?|exp|measured|meas|observed|obs|literature|lit|apparent|macro|processed|values?|strongest|most|mean|water|aqueous/g;
const METHOD_WORDS =
  /uv(vis|metric)?|phmetric|(potentio|spectro(photo)?|conducti?o?)metr(ic|y)|titration|nmr|(?<=pka\d*)(ce|pot)$/g;
const TEMPERATURE_COLUMNS = [/^temp(erature)?(o?c|degc|celsius|k)?$/, /^t(o?c|degc|k)$/];
const IONIC_STRENGTH_COLUMNS = [/^ionicstrength(m?m|m?moll)?(kcl|nacl)?$/, /^i(m?m|m?moll)(kcl|nacl)?$/];
const VALUE_COLUMN = /^(acid(?:ic)?|bas(?:e|ic))?pka(acid(?:ic)?|bas(?:e|ic))?(\d{1,2})?$/;
const STEP_COLUMNS = [/^fromcharge$/, /charge(state)?(step|transition)$/, /^(step|transition)$/];
const KIND_COLUMN = /type$|^(acid(ic)?(or)?bas(e|ic)|bas(e|ic)(or)?acid(ic)?|kind|class)$/;

/** The position of a column of conditions, or -1. "Assay temperature" is one, and "storage temperature" is not. */
export function findCondition(names: string[], patterns: RegExp[]): number {
  const plain = (name: string) =>
    columnKey(name).replace(/^(assay|measured|measurement|exp(erimental)?)|value$/g, "");
  const exact = findColumn(names, patterns);
  return exact >= 0 ? exact : findColumn(names.map(plain), patterns);
}

export function parseKind(text = ""): AcidOrBase | undefined {
  if (/^acid(ic)?$/i.test(text.trim())) return "acid";
  return /^bas(e|ic)$/i.test(text.trim()) ? "base" : undefined;
}

function valuePositions(names: string[], valueName?: string): number[] {
  if (valueName !== undefined) return [findNamedColumn(names, valueName)].filter((position) => position >= 0);
  const meanings = names.map((name) => JSON.stringify(describe(name)));
  const rivalsAmong = (positions: number[], position: number) =>
    positions.filter((other) => meanings[other] === meanings[position]);
  const candidates = [...names.keys()].filter((position) => meanings[position]);
  // Beside a plain "pKa", "pKa (UV)" is a detail of it.
  const isPlain = (position: number) => columnKey(names[position]).search(METHOD_WORDS) < 0;
  const positions = candidates.filter(
    (position) => isPlain(position) || !rivalsAmong(candidates, position).some(isPlain),
  );
  for (const position of positions) {
    const rivals = rivalsAmong(positions, position);
    if (rivals.some((other) => columnKey(names[other]) !== columnKey(names[position]))) {
      const columns = listColumns(rivals.map((other) => names[other]));
      throw new FileError(`Each of ${columns} could hold the measured pKa. Say which column does.`);
    }
  }
  return positions.length > 0
    ? positions
    : [findColumn(names, [/^target$/])].filter((position) => position >= 0);
}

const DEGREES = /(?:\bat\s*)?(?<![\d.,])(\d+(?:[.,]\d+)?)\s*(?:[°º]\s*C?|℃|C\b)/;

function temperatureIn(name: string): number | undefined {
  const degrees = DEGREES.exec(name);
  return degrees ? Number(degrees[1].replace(",", ".")) : undefined;
}

function describe(name: string): { kind?: AcidOrBase; number: string; temperature?: number } | undefined {
  const key = columnKey(name.replace(/\(.*°.*\)/, "").replace(DEGREES, ""));
  const match = VALUE_COLUMN.exec(key.replace(NEUTRAL_WORDS, "").replace(METHOD_WORDS, ""));
  // "Δ pKa" and "± pKa" lose their meaning with their symbol.
  if (!match || /[Δδσ±]/.test(name)) return undefined;
  return { kind: parseKind(match[1] ?? match[2]), number: match[3] ?? "", temperature: temperatureIn(name) };
}

export function findMeasurementColumns(
  names: string[],
  valueName: string | undefined,
  withValues: boolean,
): MeasurementColumns {
  const positions = withValues ? valuePositions(names, valueName) : [];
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
    const column = { position, kind, step, temperature: temperatureIn(names[position]) };
    const chemAxonAtom = own("id");
    if (chemAxonAtom >= 0) return { ...column, atom: chemAxonAtom, firstAtom: 1 };
    const atom = either(own("atomindex"), unnumbered([/^atom(index|idx)$/]));
    return { ...column, atom, firstAtom: 0 };
  });
  const ofExport = (pattern: RegExp): number =>
    matching(/^assignedfromcharge$/).length > 0 ? findColumn(names, [pattern]) : -1;
  return {
    values,
    kinds: positions.length === 1 ? matching(KIND_COLUMN) : [],
    protonated: unnumbered([PROTONATED_COLUMN]),
    deprotonated: unnumbered([DEPROTONATED_COLUMN]),
    reactions: positions.length === 1 ? matching(/smiles|^(structure|reaction|microstates)$/) : [],
    temperature: findCondition(names, TEMPERATURE_COLUMNS),
    ionicStrength: findCondition(names, IONIC_STRENGTH_COLUMNS),
    id: ofExport(/^id$/),
    record: ofExport(/^record$/),
    ignored: matching(/pka/)
      .filter((position) => !positions.includes(position) && !KIND_COLUMN.test(columnKey(names[position])))
      .map((position) => names[position]),
  };
}
