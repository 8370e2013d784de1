import { mostAcidic, mostBasic } from "../../prediction/views/ionisation.js";
import type { PHValues, PKa, PKaValues } from "../results.js";
import { fixed, LIST_SEPARATOR, mediumCells, MEDIUM_COLUMNS, NOTE_COLUMNS, noteCells } from "./report.js";

/** `pKas` are those that the row shows: all of the molecule's, or one. */
type Cell = (values: PKaValues, pKas: readonly PKa[]) => string;
export type Column = readonly [name: string, cell: Cell];

type StepColumns = Record<string, (pKa: PKa) => string | number | undefined>;

const STEP_COLUMNS: StepColumns = {
  pKa: ({ value }) => fixed(value),
  uncertainty: ({ uncertainty }) => fixed(uncertainty),
  kind: ({ kind }) => kind,
  atom: ({ atomIndex }) => atomIndex,
  group: ({ group }) => group,
  from_charge: ({ fromCharge }) => fromCharge,
};

const listed = (columns: StepColumns): Column[] =>
  Object.entries(columns).map(([name, cell]) => [name, (_, pKas) => pKas.map(cell).join(LIST_SEPARATOR)]);

const CORRECTION_COLUMNS: Column[] = [
  ["library", ({ library }) => library ?? ""],
  ...listed({ raw_pKa: ({ raw }) => fixed(raw), fit: ({ fit }) => fit }),
];

type PHColumns = Record<string, (values: PHValues) => string | number | undefined>;

const FORM_COLUMNS: PHColumns = {
  net_charge: ({ netCharge }) => fixed(netCharge),
  form: ({ dominantForm }) => dominantForm.smiles,
  population: ({ dominantForm }) => dominantForm.fraction,
};

const SPECIES_COLUMNS: PHColumns = {
  fraction_uncharged: ({ fractionUncharged }) => fractionUncharged,
  fraction_zwitterion: ({ fractionZwitterion }) => fractionZwitterion,
  ion_class: ({ ionClass }) => ionClass,
};

// The stored results of a job from an earlier release have none.
const LOG_D_COLUMNS: PHColumns = {
  logD: ({ logD }: Partial<PHValues>) => fixed(logD?.value),
  logD_uncertainty: ({ logD }: Partial<PHValues>) => fixed(logD?.uncertainty),
};

const RAW_LOG_D_COLUMNS: PHColumns = { raw_logD: ({ rawLogD }) => fixed(rawLogD) };
const LOG_D_FIT_COLUMN: Column = ["logD_fit", ({ logDFit }) => logDFit ?? ""];

const SOLUBILITY_COLUMNS: PHColumns = {
  logS: ({ solubility }) => fixed(solubility?.value),
  logS_at_ceiling: ({ solubility }) => solubility && String(solubility.isAtCeiling),
};

/** With several pH values, each has its own columns, such as `net_charge_pH1.2`. */
export function pKaColumns(
  pHs: readonly number[],
  has: { solubility: boolean; correction: boolean },
): Column[] {
  const atEachPH = (columns: PHColumns) =>
    pHs.flatMap((pH, position) =>
      Object.entries(columns).map(([name, cell]): Column => [
        pHs.length > 1 ? `${name}_pH${pH}` : name,
        (values) => String(cell(values.byPH?.[position] ?? values) ?? ""),
      ]),
    );
  const shared = (names: readonly string[], cells: (values: PKaValues) => string[]) =>
    names.map((name, position): Column => [name, (values) => cells(values)[position]]);
  return [
    ...listed(STEP_COLUMNS),
    ["most_acidic", ({ pKas }) => fixed(mostAcidic(pKas)?.value)],
    ["most_basic", ({ pKas }) => fixed(mostBasic(pKas)?.value)],
    ["pI", ({ isoelectricPoint }) => fixed(isoelectricPoint)],
    ["pH", () => pHs.join(LIST_SEPARATOR)],
    ...atEachPH(FORM_COLUMNS),
    ["parent_smiles", ({ smiles }) => smiles],
    ["inchikey", ({ inchiKey }) => inchiKey],
    ...shared(NOTE_COLUMNS, noteCells),
    ...shared(MEDIUM_COLUMNS, mediumCells),
    ["logP", ({ logP }) => fixed(logP?.value)],
    ["logP_uncertainty", ({ logP }) => fixed(logP?.uncertainty)],
    ...atEachPH({ ...LOG_D_COLUMNS, ...SPECIES_COLUMNS, ...(has.solubility && SOLUBILITY_COLUMNS) }),
    ...(has.correction ? [...CORRECTION_COLUMNS, ...atEachPH(RAW_LOG_D_COLUMNS), LOG_D_FIT_COLUMN] : []),
  ];
}
