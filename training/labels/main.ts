/** The TypeScript steps of training/rebuild. */
import { Command } from "commander";
import { loadRDKit } from "#src/chem/rdkit/rdkit.js";
import { exportCalculated } from "./export-calculated.js";
import { exportMeasured } from "./export-measured.js";
import { exportUnlabelled } from "./export-unlabelled.js";
import { referee } from "./xtb/referee.js";
import { publish, publishRefitted } from "./publish.js";
import { writeSplit } from "./split.js";
import { exportTextbook } from "./export-textbook.js";
import { exportLipophilicity } from "./export-lipophilicity.js";
import { listForReview } from "./review.js";
import { report } from "./report.js";

const program = new Command("training");
program
  .command("split <data> <work>")
  .description("curate the measured values, and choose those to hold out")
  .action(writeSplit);
program
  .command("calculated <data> <work>")
  .description("write the pre-training tensors")
  .action(exportCalculated);
program
  .command("measured <work> <frozen.onnx>")
  .description("assign charge steps and write the fine-tuning tensors")
  .action(exportMeasured);
program
  .command("textbook <data> <work>")
  .description("write the tensors of the model-recalled ladders and the tautomer ratios")
  .action(exportTextbook);
program
  .command("lipophilicity <data> <work>")
  .description("write the tensors of measured logD and logP")
  .action(exportLipophilicity);
program
  .command("review <work> <fold.onnx...>")
  .description("list the measured values that need a verdict")
  .action(listForReview);
program
  .command("referee <data> <work> <frozen.onnx> <judged.onnx>")
  .description("list the fragments on which xtb contradicts the judged network")
  .action(referee);
program
  .command("unlabelled <data> <work>")
  .description("write the tensors for distillation")
  .action(exportUnlabelled);
program
  .command("publish <work> <validated.onnx>")
  .description("calibrate a network and put it in models/")
  .action(publish);
program
  .command("publish-refitted <work> <network.onnx>")
  .description("replace it with one that was also fitted to the held-out values")
  .action(publishRefitted);
program
  .command("report <work> <validated.onnx>")
  .description("print the errors on held-out values")
  .action(report);

await loadRDKit();
await program.parseAsync();
