import { setFlagsFromString } from "node:v8";

const FLAGS = {
  command: [
    // On a machine with much memory, V8 lets garbage grow to three times what is in use before it collects.
    "--heap-growing-percent=50",
    // V8 would at once optimise Prisma's query compiler, which takes a CPU-second and 50 MB and is never repaid.
    "--wasm-tiering-budget=100000000",
  ],
  // Compiling is a fifth of the time of 5,000 molecules. These leave out what of it is not repaid.
  worker: [
    "--wasm-lazy-validation",
    "--wasm-tiering-budget=30000000",
    "--no-wasm-loop-unrolling",
    "--no-wasm-loop-peeling",
    "--invocation-count-for-turbofan=30000",
  ],
};

/**
 * For our own processes only: a program that imports the library keeps its settings. On the command line these flags
 * would void the compiled code of Node's own modules, and one that a later Node drops would stop it from starting.
 * Not every flag can be set this late: --no-wasm-inlining crashes.
 */
export function tuneEngine(role: keyof typeof FLAGS): void {
  for (const flag of FLAGS[role]) setFlagsFromString(flag);
}
