import { existsSync, statSync } from "node:fs";
import { type Command, InvalidArgumentError } from "commander";
import type { EvaluationData, EvaluationOptions } from "../../evaluation/evaluate.js";
import { Matching } from "../../evaluation/matching.js";
import { Method } from "../../evaluation/method.js";
import { isSameFile, writeWhole } from "../../formats/write-file.js";
import type { Store } from "../../store/index.js";
import { LOCAL_TENANT } from "../../store/tenant-ids.js";
import { EXIT } from "../exit-codes.js";
import { addMeasurementOptions, type MeasurementFlags, readingOf } from "../measurement-options.js";
import { fileOfType, wholeNumber } from "../parse-arguments.js";
import { withPredictor } from "../with-predictor.js";

interface Options extends EvaluationOptions, MeasurementFlags {
  dataset?: string;
  library?: string;
  tenant: string;
  json?: true;
  rows?: string;
  plot?: string;
}

const asFlag = (name: string): string => name.toLowerCase().replaceAll("_", "-");
const choices = (names: object): string => Object.keys(names).map(asFlag).join(", ");

/** Takes `null-model` as well as the API's `NULL_MODEL`. */
function oneOf(names: object): (text: string) => string {
  return (text) => {
    const name = Object.keys(names).find((each) => asFlag(each) === asFlag(text));
    if (name) return name;
    throw new InvalidArgumentError(`Expected one of ${choices(names)}.`);
  };
}

export function addEvaluateCommand(program: Command): void {
  const command = program
    .command("evaluate")
    .description("score predictions against measured pKa, logD or logP values")
    .argument("[data]", "a CSV, TSV, .xlsx or SDF file, - for standard input, or the name of a data set")
    .option("--dataset <name>", "a data set, even if a file has the same name")
    .option("--library <name>", "score before and after its correction; alone, score it by leave-one-out")
    .option("--tenant <name>", "whose library it is", LOCAL_TENANT)
    .option("--method <method>", `${choices(Method)} (default: gnn)`, oneOf(Method))
    .option("--matching <matching>", `${choices(Matching)} (default: by step where given)`, oneOf(Matching))
    .option("--seed <number>", "for the bootstrap intervals (default: 1)", wholeNumber(0))
    .option("--json", "print the whole result as JSON")
    .option("--rows <file>", "write every value and every failure as CSV", fileOfType("csv"))
    .option("--plot <file>", "write predicted against measured as SVG", fileOfType("svg"));
  addMeasurementOptions(command)
    .addHelpText(
      "after",
      `
Examples:
  protomer evaluate example
  protomer evaluate measured.sdf --rows rows.csv --plot plot.svg
  protomer evaluate --library kinase-series
  protomer datasets pull && protomer evaluate novartis --method random-forest`,
    )
    .action(run);
}

async function loadData(store: Store, source: string, options: Options): Promise<EvaluationData> {
  const { dataFromDataset, dataFromFile } = await import("../../evaluation/data.js");
  const isName = /^\w+$/.test(source) && !(existsSync(source) && !statSync(source).isDirectory());
  if (options.dataset !== undefined || isName)
    return dataFromDataset(store.datasets, source, readingOf(options).conditions);
  if ([options.rows, options.plot].some((output) => output && isSameFile(source, output))) {
    throw new Error(`${source} holds the measurements, and will not be overwritten.`);
  }
  return dataFromFile(source === "-" ? process.stdin : source, readingOf(options));
}

async function run(file: string | undefined, options: Options): Promise<void> {
  const { dataset, library, tenant } = options;
  const source = file ?? dataset;
  if ((source ?? library) === undefined || (file !== undefined && dataset !== undefined)) {
    throw new Error("Name one file, data set or library, as in: protomer evaluate example");
  }
  if (source === undefined && (options.temperature ?? options.ionicStrength) !== undefined) {
    throw new Error(
      "A library's measurements keep their own conditions. Leave out --temperature and --ionic-strength.",
    );
  }
  const { correctorFor, findSource } = await import("../../correction/open-corrector.js");
  const { dataFromLibrary } = await import("../../evaluation/data.js");
  const { evaluate, evaluationSvg } = await import("../../evaluation/evaluate.js");
  const { rowsAsCsv } = await import("../../evaluation/csv.js");
  const { printEvaluation } = await import("../evaluation-report.js");
  const evaluation = await withPredictor(async (predictor, store) => {
    const [services, tenantId] = [{ predictor, store }, await store.tenants.idOf(tenant)];
    const own = library === undefined ? undefined : await findSource(services, tenantId, library);
    const isCorrected = own && (source !== undefined || (options.method ?? Method.GNN) === Method.GNN);
    const corrector = isCorrected ? await correctorFor(services, own) : undefined;
    const data = await (source === undefined
      ? dataFromLibrary(own!, Infinity, options.property)
      : loadData(store, source, options));
    return evaluate(data, { ...options, corrector }, { predictor, tenantId });
  });
  if (options.json) console.log(JSON.stringify(evaluation));
  else printEvaluation(evaluation);
  if (options.rows) await writeWhole(options.rows, [rowsAsCsv(evaluation)]);
  if (options.plot) await writeWhole(options.plot, [evaluationSvg(evaluation)]);
  if (evaluation.failures.length > 0) process.exitCode = EXIT.someRecordsFailed;
}
