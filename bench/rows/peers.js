import { join } from "node:path";
import { timeOnFile, timeOnOne } from "../support/programs.js";
import { figure, LARGE_FILE, SMALL_FILE } from "../support/rows.js";
import { Sandbox } from "../support/sandbox.js";

/** @import { CommandFor } from "../support/programs.js" */

/** Dimorphite-DL's quickest setting. By default it lists some twenty forms of a molecule, which would flatter us. */
const ONE_FORM = ["--ph_min", "7.4", "--ph_max", "7.4", "--precision", "0"];
const ONLY_PROTONS = ["--ph", "7.4", "--skip_tautomers", "--skip_gen3d", "--skip_ringfix", "--cpu", "1"];

/** @type {import("../support/rows.js").Row} */
export async function peers(run) {
  if (!run.peers) return [["The other tools", "not timed: micromamba could not install them"]];
  const bin = (/** @type {string} */ name) => join(String(run.peers), "bin", name);
  /** @type {Record<string, CommandFor>} */
  const tools = {
    dimorphite: (input, output) => [bin("dimorphite_dl"), ...ONE_FORM, "--output_file", output, input],
    molscrub: (input, output) => [bin("python"), bin("scrub.py"), ...ONLY_PROTONS, "-o", output, input],
    babel: (input, output) => [bin("obabel"), input, "-osmi", "-O", output, "-p", "7.4"],
  };
  return Sandbox.use("sqlite", async ({ folder }) => {
    /** @param {CommandFor} tool @param {number} count @param {string[]} output its name, and what ends a record */
    const rate = (tool, count, ...output) =>
      count / timeOnFile(folder, run.molecules.slice(0, count), tool, ...output).cpu;
    const [small, large] = [SMALL_FILE, LARGE_FILE].map((count) => rate(tools.dimorphite, count));
    run.dimorphiteRates = { [SMALL_FILE]: small, [LARGE_FILE]: large };
    const one = timeOnOne(folder, run.molecules, tools.dimorphite);
    return [
      ["Dimorphite-DL on 2,000 and 20,000", `${figure(small)} and ${figure(large)} per CPU-second`],
      ["Dimorphite-DL on one molecule", `${figure(one.wall)} s, ${figure(one.cpu)} CPU-seconds`],
      [
        "molscrub on 2,000",
        `${figure(rate(tools.molscrub, SMALL_FILE, "out.sdf", "$$$$\n"))} per CPU-second`,
      ],
      ["Open Babel on 20,000", `${figure(rate(tools.babel, LARGE_FILE))} per CPU-second`],
    ];
  });
}
