/** Structures optimised by xtb, started from Open Babel's. Both come from training/xtb-environment.yml. */
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Graph } from "#src/chem/graph/graph.js";
import { withGraphMol } from "#src/chem/rdkit/rdkit-json.js";
import { writeSmiles } from "#src/chem/rdkit/rdkit.js";

const XTB_METHOD = ["--gfn", "2", "--alpb", "water", "--opt"];
const ENVIRONMENT = { ...process.env, OMP_NUM_THREADS: "1", OPENBLAS_NUM_THREADS: "1", OB_RANDOM_SEED: "1" };
/** Longer than any bond between these elements: the molecule has rearranged or fallen apart. */
const BROKEN_BOND = 2.3;

export interface Optimised {
  /** In hartree, with the free energy of solvation. */
  readonly energy: number;
  /** In ångström, between two atoms of the graph. */
  readonly distance: (from: number, to: number) => number;
}

interface Options {
  readonly cacheFolder: string;
  /** Bond lengths need a tight optimisation; energies settle in a loose one. */
  readonly level: "loose" | "tight";
  /** Each names four atoms whose dihedral angle is held near 0°. */
  readonly eclipsed?: readonly (readonly number[])[];
}

/** Optimises a structure, or reads the result from the cache. Undefined if xtb does not converge or a bond breaks. */
export function optimise(
  graph: Graph,
  { cacheFolder, level, eclipsed = [] }: Options,
): Optimised | undefined {
  const method = [...XTB_METHOD, level];
  const { smiles, order } = withGraphMol(graph, (mol) => writeSmiles(mol));
  const dihedrals = eclipsed.map(
    (atoms) => `  dihedral: ${atoms.map((atom) => order.indexOf(atom) + 1).join(",")},0\n`,
  );
  const restraints = `$constrain\n  force constant=0.05\n${dihedrals.sort().join("")}$end\n`;
  const key = createHash("sha256")
    .update([smiles, restraints, ...method].join(" "))
    .digest("hex");
  const path = join(cacheFolder, `${key.slice(0, 24)}.xyz`);
  if (!existsSync(path)) {
    mkdirSync(cacheFolder, { recursive: true });
    writeFileSync(path, runXtb(smiles, [...method, "--chrg", String(graph.charge)], restraints));
  }

  // Open Babel keeps the order of the SMILES and puts the hydrogens last.
  const [, comment, ...lines] = readFileSync(path, "utf8").split("\n");
  if (lines.length === 0) return undefined;
  const points = graph.atoms.map((_, atom) =>
    lines[order.indexOf(atom)].trim().split(/\s+/).slice(1).map(Number),
  );
  const distance = (from: number, to: number): number =>
    Math.hypot(...points[from].map((value, axis) => value - points[to][axis]));
  if (graph.bonds.some(({ from, to }) => distance(from, to) > BROKEN_BOND)) return undefined;
  return { energy: Number(/energy: (\S+)/.exec(comment)![1]), distance };
}

/** The optimised structure in XYZ format, or nothing if it did not converge. */
function runXtb(smiles: string, method: readonly string[], restraints: string): string {
  const cwd = mkdtempSync(join(tmpdir(), "protomer-xtb-"));
  const run = (program: string, ...parameters: string[]): void => {
    try {
      execFileSync(program, parameters, { cwd, env: ENVIRONMENT, stdio: "ignore" });
    } catch (error) {
      // A program that ran and gave up has an exit status, and fails for this structure alone.
      if (typeof (error as { status?: unknown }).status === "number") return;
      throw new Error(`Could not run ${program}. It is in the environment of training/xtb-environment.yml.`, {
        cause: error,
      });
    }
  };
  try {
    writeFileSync(join(cwd, "restraints"), restraints);
    run("obabel", `-:${smiles}`, "-O", "start.xyz", "--gen3D");
    run("xtb", "start.xyz", ...method, "--input", "restraints");
    return existsSync(join(cwd, ".xtboptok")) ? readFileSync(join(cwd, "xtbopt.xyz"), "utf8") : "";
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
