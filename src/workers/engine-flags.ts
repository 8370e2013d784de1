/**
 * Node 20 optimises a function after a fraction of a millisecond in it, at a cost of many, so that compiling took
 * two fifths of the CPU time of 2,000 molecules. This waits some ten times as long. Later versions of V8 count
 * in another way, and Node refuses to start with a flag that it does not know.
 */
export const OPTIMISE_LATER = process.versions.node.startsWith("20.") ? ["--interrupt-budget=750000"] : [];
