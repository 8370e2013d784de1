import { SkeletonHashes } from "./skeleton-hashes.js";

/** The molecules with a measured or recalled pKa that the network was fitted to. */
export const networkTrainingSet = new SkeletonHashes("models/network-training.bin");

/** Those with a measured or recalled logP or logD. */
export const partitionTrainingSet = new SkeletonHashes("models/partition-training.bin");

export const forestTrainingSet = new SkeletonHashes("models/forest-training.bin");

export const wasTrainedOn = (inchiKey: string): boolean => networkTrainingSet.has(inchiKey);
