// The error of solubility curves on the SAMPL8 profiles, and of the shift to 37 °C on MINTEQ's enthalpies.
// Usage: node bench/conditions.js DATA, where DATA has conditions/ and benchmarks/sampl.tsv.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { group, least, mean } from "d3-array";
import { streamXlsxRows } from "hucre/xlsx";
import { standardise } from "../dist/chem/parent/standardise.js";
import { loadRDKit, withMol } from "../dist/chem/rdkit/rdkit.js";
import { vantHoffFactor } from "../dist/equilibrium/temperature.js";
import { kcalPerLogUnit } from "../dist/equilibrium/water.js";
import { fromPayload } from "../dist/prediction/record/payload.js";
import { payloadsOf } from "../dist/prediction/tasks/predict.js";
import { macroSteps } from "../dist/prediction/views/macro-step.js";
import { Prediction } from "../dist/prediction/views/prediction.js";
import { Solubility } from "../dist/prediction/views/solubility.js";

/** MINTEQ's names of uncharged acids and bases, and of the anions of acids. */
const LIGANDS = {
  Benzoate: "OC(=O)c1ccccc1",
  Phenylacetate: "OC(=O)Cc1ccccc1",
  Isophthalate: "OC(=O)c1cccc(c1)C(=O)O",
  Phthalate: "OC(=O)c1ccccc1C(=O)O",
  Salicylate: "OC(=O)c1ccccc1O",
  Formate: "OC=O",
  Acetate: "CC(=O)O",
  Propionate: "CCC(=O)O",
  Butyrate: "CCCC(=O)O",
  Isobutyrate: "CC(C)C(=O)O",
  Isovalerate: "CC(C)CC(=O)O",
  Tartarate: "OC(=O)C(O)C(O)C(=O)O",
  Citrate: "OC(=O)CC(O)(CC(=O)O)C(=O)O",
  Methylamine: "CN",
  Propylamine: "CCCN",
  Isopropylamine: "CC(C)N",
  Butylamine: "CCCCN",
  Hexylamine: "CCCCCCN",
  Dimethylamine: "CNC",
  Diethylamine: "CCNCC",
  Trimethylamine: "CN(C)C",
  Ethylenediamine: "NCCN",
  Two_picoline: "Cc1ccccn1",
  Three_picoline: "Cc1cccnc1",
  Four_picoline: "Cc1ccncc1",
  Glycine: "NCC(=O)O",
  Glutamate: "NC(CCC(=O)O)C(=O)O",
  Nta: "OC(=O)CN(CC(=O)O)CC(=O)O",
  Edta: "OC(=O)CN(CC(=O)O)CCN(CC(=O)O)CC(=O)O",
  PO4: "OP(=O)(O)O",
};
const KJ_PER_KCAL = 4.184;

const [data] = process.argv.slice(2);
if (!data) throw new Error("Name the folder of the public data.");
await loadRDKit();
await scoreSolubility();
await scoreTemperature();

/** @param {string} smiles */
async function predicted(smiles) {
  const [payload] = await payloadsOf([standardise(smiles).parent]);
  if (payload instanceof Error) throw payload;
  return new Prediction(fromPayload(payload));
}

/** @param {number[]} errors */
function rmse(errors) {
  return Math.sqrt(mean(errors, (error) => error ** 2) ?? NaN).toFixed(2);
}

/** Each compound has four columns under its name: two pH values, mg/mL and its logarithm. */
async function readProfiles() {
  /** @type {{ id: string, pH: number, gramsPerLitre: number }[]} */
  const points = [];
  /** @type {[number, string][]} */
  let blocks = [];
  const workbook = new Uint8Array(readFileSync(join(data, "conditions/sampl8-ph-solubility.xlsx")));
  for await (const { values } of streamXlsxRows(workbook)) {
    const names = [...values.map(String).entries()].filter(([, name]) => /^SAMPL8-/.test(name));
    if (names.length > 0) blocks = names;
    for (const [column, id] of blocks) {
      const [pH, gramsPerLitre] = values.slice(column + 1);
      if (typeof pH === "number" && typeof gramsPerLitre === "number") points.push({ id, pH, gramsPerLitre });
    }
  }
  return group(points, ({ id }) => id);
}

/** What `Solubility` reads of a molecule, from measured steps. @param {Record<string, string>[]} rows */
function measuredLadder(rows) {
  const values = rows.map((row) => Number(row.Exp_Macro_pKa_processed)).sort((a, b) => b - a);
  // Diclofenac sodium's step counts the sodium.
  const acids = rows.filter(
    (row) => row.assigned_charge_state_transition === "0>>-1" || row.reprSMILES_processed.includes("[Na+]"),
  );
  const logSums = values.reduce((sums, pKa) => [...sums, sums[sums.length - 1] + pKa], [0]);
  return { summary: { logSums }, record: { energetics: { bareCharge: -acids.length } } };
}

async function scoreSolubility() {
  /** @type {Record<string, string>[]} */
  const table = parse(readFileSync(join(data, "benchmarks/sampl.tsv")), { columns: true, delimiter: "\t" });
  const measuredSteps = group(table, (row) => row.molid);
  /** @type {{ start: string, curve: string, error: number }[]} */
  const errors = [];
  let compounds = 0;
  for (const [id, profile] of await readProfiles()) {
    const rows = measuredSteps.get(id);
    if (!rows) continue;
    compounds++;
    const molecule = await predicted(rows[0].reprSMILES_processed);
    const { amw } = withMol(molecule.smiles, (mol) => JSON.parse(mol.get_descriptors()));
    const points = profile.map(({ pH, gramsPerLitre }) => ({ pH, logS: Math.log10(gramsPerLitre / amw) }));
    const [lowest, nearest] = [
      least(points, ({ logS }) => logS),
      least(points, ({ pH }) => Math.abs(pH - 7.4)),
    ];
    if (!lowest || !nearest) continue;
    const starts = [
      { start: "the lowest point, as intrinsic", point: lowest, known: { intrinsic: lowest.logS } },
      {
        start: "the point nearest pH 7.4",
        point: nearest,
        known: { measured: nearest.logS, measuredAt: nearest.pH },
      },
    ];
    const ladders = {
      predicted: molecule.at({ ionicStrength: 0.15 }),
      measured: measuredLadder(rows),
      flat: measuredLadder([]),
    };
    for (const { start, point, known } of starts) {
      for (const [curve, ladder] of Object.entries(ladders)) {
        const solubility = new Solubility(ladder, known);
        for (const { pH, logS } of points.filter((other) => other !== point))
          errors.push({ start, curve, error: solubility.at(pH) - logS });
      }
    }
  }
  console.log(
    `RMSE of log S, ${compounds} compounds\n| From | Points | Predicted pKa | Measured pKa | No pKa |`,
  );
  for (const [start, curves] of group(
    errors,
    (row) => row.start,
    (row) => row.curve,
  )) {
    const lists = [...curves.values()].map((rows) => rows.map(({ error }) => error));
    console.log(`| ${start} | ${lists[0].length} | ${lists.map(rmse).join(" | ")} |`);
  }
}

async function scoreTemperature() {
  const database = readFileSync(join(data, "conditions/minteq.v4.dat"), "latin1");
  /** @type {{ known: number, found: number }[]} */
  const shifts = [];
  for (const [name, smiles] of Object.entries(LIGANDS)) {
    const ligand = String.raw`${name}(?<charge>-\d?)?`;
    const molecule = await predicted(smiles);
    const warm = molecule.at({ temperature: 37 });
    // The enthalpies are cumulative: of taking 1, 2, … protons.
    let before = 0;
    for (let protons = 1; ; protons++) {
      const taken = String.raw`${protons > 1 ? `${protons} ?` : ""}H\+`;
      const found = [String.raw`${taken} \+ ${ligand}`, String.raw`${ligand} \+ ${taken}`]
        .map((left) => new RegExp(String.raw`^${left} = H.*\s+log_k.*\s+delta_h\s+(?<kJ>\S+)\s+kJ`, "m"))
        .map((pattern) => pattern.exec(database)?.groups)
        .find(Boolean);
      if (!found) break;
      const fromCharge = (found.charge === "-" ? -1 : Number(found.charge ?? 0)) + protons;
      const enthalpy = (before - Number(found.kJ)) / KJ_PER_KCAL / kcalPerLogUnit(25);
      before = Number(found.kJ);
      const [cold, hot] = [molecule, warm].map((each) =>
        macroSteps(each).find((step) => step.fromCharge === fromCharge),
      );
      if (cold && hot) shifts.push({ known: enthalpy * vantHoffFactor(37), found: hot.value - cold.value });
    }
  }
  const [model, none] = [1, 0].map((weight) =>
    rmse(shifts.map(({ known, found }) => weight * found - known)),
  );
  console.log(`\nRMSE of ${shifts.length} shifts from 25 to 37 °C: ${model}, against ${none} for no change.`);
}
