/** Rebuilds the distance-spectrum model from the tables that the network's training leaves in its work folder. */
import { Command } from "commander";
import { loadRDKit } from "#src/chem/rdkit/rdkit.js";
import { augment } from "./aibl.js";
import { auditDrugs } from "./audit.js";
import { publish } from "./publish.js";
import { validate } from "./validate.js";

const program = new Command("spectrum");
program
  .command("aibl <work>")
  .description("label virtual carbon acids by bond length; needs xtb and obabel")
  .action(augment);
program.command("fit <work>").description("write models/spectrum.json").action(publish);
program
  .command("validate <work> <validated.onnx>")
  .description("print the errors on held-out values")
  .action(validate);
program
  .command("audit <structures>")
  .description("list the C-H acids that either model finds between 0 and 14")
  .action(auditDrugs);

await loadRDKit();
await program.parseAsync();
