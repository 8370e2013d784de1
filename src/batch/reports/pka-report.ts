import { AQUEOUS_RANGE } from "../../equilibrium/active-sites.js";
import { hasMolblock } from "../../formats/record.js";
import { checkPH, DEFAULT_PH } from "../../prediction/limits.js";
import { isoelectricPoint, netCharge } from "../../prediction/views/populations.js";
import type { Prediction } from "../../prediction/views/prediction.js";
import { rounded } from "../../rounded.js";
import {
  compoundOf,
  drawnForms,
  fixed,
  LIST_SEPARATOR,
  NOTE_COLUMNS,
  noteCells,
  type Report,
} from "./report.js";
import type { PKa, PKaValues } from "../results.js";

const each =
  (cell: (pKa: PKa) => string | number) =>
  ({ pKas }: PKaValues) =>
    pKas.map(cell).join(LIST_SEPARATOR);

const COLUMNS: Record<string, (values: PKaValues) => string> = {
  pKa: each(({ value }) => fixed(value)),
  uncertainty: each(({ uncertainty }) => fixed(uncertainty)),
  kind: each(({ kind }) => kind),
  atom: each(({ atomIndex }) => atomIndex),
  group: each(({ group }) => group),
  from_charge: each(({ fromCharge }) => fromCharge),
  most_acidic: ({ pKas }) => fixed(pKas.find(({ kind }) => kind === "acid")?.value),
  most_basic: ({ pKas }) => fixed(pKas.findLast(({ kind }) => kind === "base")?.value),
  pI: ({ isoelectricPoint }) => fixed(isoelectricPoint),
  pH: ({ pH }) => String(pH),
  net_charge: ({ netCharge }) => fixed(netCharge),
  form: ({ dominantForm }) => dominantForm.smiles,
  population: ({ dominantForm }) => String(dominantForm.fraction),
  parent_smiles: ({ smiles }) => smiles,
  inchikey: ({ inchiKey }) => inchiKey,
};

/** One row for each molecule, with its pKa values. `molblocks` lays out SMILES, as an SDF needs. */
export function pKaReport({
  pH = DEFAULT_PH,
  molblocks,
}: { pH?: number; molblocks?: boolean } = {}): Report<PKaValues> {
  checkPH(pH);
  return {
    columns: [...Object.keys(COLUMNS), ...NOTE_COLUMNS],
    replacesStructure: false,
    async describe(molecules, predictor) {
      const undrawn = molblocks ? molecules.filter(({ structure }) => !hasMolblock(structure)) : [];
      const [forms, layouts] = await Promise.all([
        drawnForms(molecules, predictor, { pH }),
        predictor.depictions.sentMolblocks(undrawn, "bulk"),
      ]);
      const layoutOf = new Map(undrawn.map((molecule, position) => [molecule, layouts[position]]));
      return molecules.map((molecule, position) => {
        const [own, molblock] = [forms[position], layoutOf.get(molecule)];
        if (own instanceof Error) return own;
        if (molblock instanceof Error) return molblock;
        const pI = isoelectricPoint(molecule);
        return {
          ...compoundOf(molecule, pH),
          pKas: pKasOf(molecule),
          isoelectricPoint: pI === null ? null : rounded(pI, 3),
          netCharge: rounded(netCharge(molecule, pH), 4),
          dominantForm: own[0],
          ...(molblock && { molblock }),
        };
      });
    },
    rows: (values) => [
      {
        cells: [...Object.values(COLUMNS).map((cell) => cell(values)), ...noteCells(values)],
        smiles: values.smiles,
        molblock: values.molblock,
      },
    ],
  };
}

function pKasOf(molecule: Prediction): PKa[] {
  return molecule
    .macroPKas(AQUEOUS_RANGE)
    .map(({ value, uncertainty, kind, site, fromCharge, toCharge, isComplex }) => {
      const { atomIndex, group } = site;
      return { value, uncertainty, kind, atomIndex, group, fromCharge, toCharge, isComplex };
    });
}
