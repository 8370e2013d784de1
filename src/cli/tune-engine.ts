import { setFlagsFromString } from "node:v8";
import { OPTIMISE_LATER } from "../workers/engine-flags.js";

/** For our own processes only: a program that imports the library keeps its settings. */
export function tuneEngine(): void {
  // On a machine with much memory, V8 lets garbage grow to three times what is in use before it collects.
  setFlagsFromString("--heap-growing-percent=50");
  // V8 would at once optimise Prisma's query compiler, which takes a CPU-second and 50 MB and is never repaid.
  setFlagsFromString("--wasm-tiering-budget=100000000");
}

/** A command ends before most optimising is repaid, which a server does not. */
export function tuneEngineForOneRun(): void {
  for (const flag of OPTIMISE_LATER) setFlagsFromString(flag);
}
