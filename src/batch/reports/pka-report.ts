import { AQUEOUS_RANGE } from "../../equilibrium/active-sites.js";
import { type MoleculeError, unlessFailed } from "../../errors.js";
import { hasMolblock } from "../../formats/record.js";
import type { Conditions } from "../../prediction/conditions.js";
import { DEFAULT_MIN_FRACTION, DEFAULT_PH } from "../../prediction/limits.js";
import type { Predictor } from "../../prediction/predictor.js";
import { ionClass, speciesAt } from "../../prediction/views/ionisation.js";
import { macroPKas, macroSteps } from "../../prediction/views/macro-step.js";
import {
  dominantForm,
  isoelectricPoint,
  isSummarised,
  netCharge,
} from "../../prediction/views/populations.js";
import { logD, logP } from "../../prediction/views/lipophilicity.js";
import type { Prediction } from "../../prediction/views/prediction.js";
import type { Solubility } from "../../prediction/views/solubility.js";
import { rounded } from "../../rounded.js";
import { takingTurns } from "../../taking-turns.js";
import type { Form, PHValues, PKa, PKaValues } from "../results.js";
import { pKaColumns } from "./pka-columns.js";
import { type ConditionOptions, conditionsToReport } from "./report-conditions.js";
import { compoundOf, type Report, significant } from "./report.js";
import { checkSolubilityOptions, solubilityOf, type SolubilityOptions } from "./solubility-column.js";

export interface PKaOptions extends ConditionOptions, SolubilityOptions {
  /** The name of the library that corrects the molecules, which adds columns. */
  readonly library?: string;
  /** Lays out SMILES, as an SDF needs. */
  readonly molblocks?: boolean;
  /** One row for each pKa, in place of lists in cells. A molecule with none keeps one row. */
  readonly rowPerPKa?: boolean;
}

/** One row for each molecule, with its pKa values. */
export function pKaReport(options: PKaOptions = {}): Report<PKaValues> {
  const conditions = conditionsToReport(options);
  checkSolubilityOptions(options);
  const { solubility, molblocks, rowPerPKa } = options;
  const columns = pKaColumns(
    conditions.map(({ pH }) => pH),
    { solubility: solubility !== undefined, correction: options.library !== undefined },
  );
  return {
    columns: columns.map(([name]) => name),
    otherColumns: pKaColumns([DEFAULT_PH], { solubility: true, correction: true }).map(([name]) => name),
    reads: typeof solubility === "string" ? solubility : undefined,
    replacesStructure: false,
    async describe(predictions, predictor, fields) {
      const molecules = predictions.map((prediction) => prediction.at(conditions[0]));
      const undrawn = molblocks ? molecules.filter(({ structure }) => !hasMolblock(structure)) : [];
      const raws = molecules.map(rawOf);
      const [forms, layouts] = await Promise.all([
        dominantForms(molecules, predictor, conditions),
        predictor.depictions.sentMolblocks(undrawn, "bulk"),
        predictor.analyse(raws.filter((raw) => raw?.hasSummary === false) as Prediction[], "bulk"),
      ]);
      const layoutOf = new Map(undrawn.map((molecule, position) => [molecule, layouts[position]]));
      return takingTurns(molecules, (molecule, position) => {
        const [own, molblock] = [forms[position], layoutOf.get(molecule)];
        if (own instanceof Error) return own;
        if (molblock instanceof Error) return molblock;
        const { curve, warning } = solubilityOf(molecule, fields[position], options);
        const raw = raws[position];
        const compound = compoundOf(molecule, conditions);
        const byPH = conditions.map((each, index) => ({
          ...valuesAt(molecule, each, own[index], curve),
          ...(raw && { rawLogD: logD(raw, each).value }),
        }));
        return {
          ...compound,
          ...(warning && { warnings: [...compound.warnings, warning] }),
          pKas: pKasOf(molecule, raw),
          isoelectricPoint: isoelectricPoint(molecule),
          logP: logP(molecule),
          ...(raw && { logDFit: molecule.appliedCorrection?.partition?.fit ?? "NONE" }),
          ...byPH[0],
          ...(byPH.length > 1 && { byPH }),
          ...(molblock && { molblock }),
        };
      });
    },
    rows(values) {
      const { pKas, smiles, molblock } = values;
      const shown = rowPerPKa && pKas.length > 0 ? pKas.map((pKa) => [pKa]) : [pKas];
      return shown.map((own) => ({ cells: columns.map(([, cell]) => cell(values, own)), smiles, molblock }));
    },
  };
}

/** For each molecule, its dominant form at each pH, drawn. */
async function dominantForms(
  molecules: readonly Prediction[],
  predictor: Predictor,
  conditions: readonly Conditions[],
): Promise<(Form[] | MoleculeError)[]> {
  const isUsualPH = conditions.every((each) => isSummarised(each, DEFAULT_MIN_FRACTION));
  const searched = molecules.filter(
    (each) => !isUsualPH || !each.hasSummary || each.summary.mainForms.length === 0,
  );
  const analysed = new Map(
    (await predictor.analyse(searched, "bulk")).map((result, position) => [searched[position], result]),
  );

  return unlessFailed(
    molecules.map((molecule) => analysed.get(molecule) ?? molecule),
    async (ready: Prediction[]) => {
      const lists = await takingTurns(ready, (molecule) =>
        conditions.map((each) => dominantForm(molecule, each)),
      );
      const microstates = lists.flat().map(({ microstate }) => microstate);
      const allSmiles = await predictor.depictions.smiles(microstates, "bulk");
      return lists.map((list) => {
        const smiles = allSmiles.splice(0, list.length);
        return (
          smiles.find((text) => text instanceof Error) ??
          list.map(({ microstate, fraction, penalty }, form) => ({
            smiles: smiles[form] as string,
            charge: microstate.charge,
            fraction: significant(fraction),
            penalty,
          }))
        );
      });
    },
  );
}

function valuesAt(molecule: Prediction, conditions: Conditions, form: Form, curve?: Solubility): PHValues {
  const { pH } = conditions;
  const { uncharged, zwitterion } = speciesAt(molecule, conditions);
  return {
    pH,
    netCharge: rounded(netCharge(molecule, conditions), 4),
    dominantForm: form,
    fractionUncharged: significant(uncharged),
    fractionZwitterion: significant(zwitterion),
    ionClass: ionClass(molecule, conditions),
    logD: logD(molecule, conditions),
    ...(curve && { solubility: { value: rounded(curve.at(pH), 2), isAtCeiling: curve.isAtCeiling(pH) } }),
  };
}

/** A corrected molecule as the network alone has it, in the same medium. */
const rawOf = ({ appliedCorrection, medium }: Prediction) => appliedCorrection?.raw.at(medium);

function pKasOf(molecule: Prediction, raw?: Prediction): PKa[] {
  return macroPKas(molecule, AQUEOUS_RANGE).map(
    ({ value, uncertainty, kind, site, fromCharge, toCharge, isComplex }) => {
      const { atomIndex, group } = site;
      const pKa = { value, uncertainty, kind, atomIndex, group, fromCharge, toCharge, isComplex };
      if (!raw) return pKa;
      const isSame = (step: { fromCharge: number }) => step.fromCharge === fromCharge;
      const fit = molecule.appliedCorrection?.steps.find(isSame)?.fit ?? "NONE";
      return { ...pKa, raw: macroSteps(raw).find(isSame)?.value, fit };
    },
  );
}
