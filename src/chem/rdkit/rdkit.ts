import type { Log, MainModule, Mol } from "@rdkit/rdkit";
import { InputError } from "../input-error.js";

export type { Mol };

let loaded: { module: MainModule; log: Log | null } | undefined;
let loading: Promise<void> | undefined;

/** Call once per process. Everything else in src/chem is synchronous. */
export function loadRDKit(): Promise<void> {
  // The package is CommonJS but its types describe an ES module, so `import` cannot be typed.
  const initialise = async () => {
    const { createRequire } = await import("node:module");
    return (createRequire(import.meta.url)("@rdkit/rdkit") as () => Promise<MainModule>)();
  };
  return (loading ??= initialise().then((module) => {
    // The legacy perception erases E and Z from a molecule that is built from JSON.
    module.use_legacy_stereo_perception(false);
    loaded = { module, log: module.set_log_capture("rdApp.*") };
  }));
}

function instance(): NonNullable<typeof loaded> {
  if (!loaded) throw new Error("Expected loadRDKit() to have finished before any chemistry.");
  return loaded;
}

export interface MolOptions {
  readonly removeHs?: boolean;
  /** False saves a fifth of the time. Only for naming a structure that has no stereo mark or coordinates. */
  readonly assignStereo?: boolean;
}

const withoutStereo = new WeakSet<Mol>();

/** The caller must `delete` it. */
export function newMol(text: string, options: MolOptions = {}): Mol {
  const { module, log } = instance();
  log?.clear_buffer();
  const mol = module.get_mol(text, JSON.stringify(options));
  if (!mol) throw new InputError("INVALID_STRUCTURE", explainFailure(log?.get_buffer() ?? ""));
  if (options.assignStereo === false) {
    withoutStereo.add(mol);
    // The SMILES writer would otherwise do what was just saved.
    mol.set_prop("_StereochemDone", "1");
  }
  return mol;
}

/** Lends the molecule to `use`, and frees it. */
export function lend<T>(mol: Mol, use: (mol: Mol) => T): T {
  try {
    return use(mol);
  } finally {
    mol.delete();
  }
}

export const withMol = <T>(text: string, use: (mol: Mol) => T, options?: MolOptions): T =>
  lend(newMol(text, options), use);

export function inchiKeyOf(mol: Mol): string {
  // The auxiliary layer takes time to write, and is no part of the InChI. So does the search for stereocentres.
  const inchi = mol.get_inchi(withoutStereo.has(mol) ? "-AuxNone -SNon" : "-AuxNone");
  if (!inchi) throw new InputError("INVALID_STRUCTURE", "No standard InChI exists for this structure.");
  return instance().module.get_inchikey_for_inchi(inchi);
}

/** SMILES, and the molecule's atoms in the order in which it names them. */
export function writeSmiles(mol: Mol, options: object = {}): { smiles: string; order: number[] } {
  const smiles = mol.get_smiles(JSON.stringify(options));
  return { smiles, order: (mol.get_prop("_smilesAtomOutputOrder").match(/\d+/g) ?? []).map(Number) };
}

function explainFailure(log: string): string {
  const unkekulised = /Unkekulized atoms: ([\d ]+)/.exec(log);
  if (unkekulised) {
    const atoms = unkekulised[1].trim().replaceAll(" ", ", ");
    return `The aromatic atoms ${atoms} cannot be given alternating bonds. A ring N-H must be written [nH].`;
  }
  const valence = /Explicit valence for atom # (\d+) (\w+)/.exec(log);
  if (valence) return `Atom ${valence[1]} (${valence[2]}) has more bonds than its valence allows.`;
  const position = /around position (\d+)/.exec(log);
  const cause = log
    .split("\n")[0]
    .replace(/^\[[\d:]+\] (SMILES Parse Error: )?/, "")
    .replace(/ (while parsing|for input):.*/, "")
    .slice(0, 200);
  return `The structure could not be read: ${cause || "it is not valid SMILES or a valid molblock"}${
    position ? ` near character ${position[1]}` : ""
  }.`;
}
