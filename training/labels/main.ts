/** The TypeScript steps of training/rebuild. */
import { Command } from "commander";
import { loadRDKit } from "#src/chem/rdkit/rdkit.js";
import { exportCalculated } from "./export-calculated.js";
import { exportMeasured } from "./export-measured.js";
import { exportUnlabelled } from "./export-unlabelled.js";
import { exportRings } from "./export-rings.js";
import { publish, publishRefitted } from "./publish.js";
import { report } from "./report.js";

const program = new Command("training");
program
  .command("calculated <data> <work>")
  .description("write the pre-training tensors")
  .action(exportCalculated);
program
  .command("measured <data> <work> <frozen.onnx>")
  .description("assign charge steps and write the fine-tuning tensors")
  .action(exportMeasured);
program
  .command("rings <data> <work> <frozen.onnx>")
  .description("label ring systems with xtb and write their tensors")
  .action(exportRings);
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
