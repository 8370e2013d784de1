import { RDKIT_VERSION } from "../chem/rdkit/version.js";
import { modelInfo } from "../ml/network/model-info.js";
import { PAYLOAD_FORMAT } from "./record/payload.js";

/** Whatever was stored under another version is worked out again. RDKit decides a parent's SMILES and atom order. */
export const PREDICTION_VERSION = `${modelInfo.version}/${PAYLOAD_FORMAT}/${RDKIT_VERSION}`;
