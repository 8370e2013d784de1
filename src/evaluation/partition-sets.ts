import type { PartitionProperty } from "../measurements/partition.js";
import type { PublishedSet, SourceFile } from "./published.js";

/** A public set of logD at pH 7.4, or of logP, in a CSV file. */
export interface PartitionSet extends PublishedSet {
  property: PartitionProperty;
  columns: { value: string; structure: string; name?: string };
  /** For a `file` that has only names: the structures, by the name in this one's first column. */
  structureFile?: SourceFile;
}

const GITHUB = "https://raw.githubusercontent.com";
const SAMPL7_FOLDER = `${GITHUB}/samplchallenges/SAMPL7/56c855eb7b95c1aef968285c4f2e9fdc54352182/physical_property`;
const SAMPL7 = {
  credit: "SAMPL7 organisers and the Ballatore lab",
  licence: "CC BY 4.0",
  file: {
    name: "sampl7-properties.csv",
    address: `${SAMPL7_FOLDER}/experimental_data/Experimental_Properties_of_SAMPL7_Compounds.csv`,
    sha256: "c45684d72dc095b2d999d98f5035849c80ae3ccf75c083d763e20a1015cb4121",
  },
  structureFile: {
    name: "sampl7-smiles.csv",
    address: `${SAMPL7_FOLDER}/SAMPL7_molecule_ID_and_SMILES.csv`,
    sha256: "8a395fbf86ff22e5df473624307d1a746495881971a1855e4a647bf61f51e4e0",
  },
};

export const PARTITION_SETS: readonly PartitionSet[] = [
  {
    name: "expansionrx",
    property: "logD",
    credit: "Expansion Therapeutics and OpenADMET",
    licence: "CC BY 4.0",
    file: {
      name: "expansionrx-test.csv",
      address: `${GITHUB}/OpenADMET/SARizard/dc47fc620ee61c33268232dfaf7b7c8d798dc57f/data/expansion_data_test.csv`,
      sha256: "e21c0ef19795317216287e924e00ca3ef9388b7032a7fa4c7f27e2580372c85e",
    },
    columns: { value: "LogD", structure: "SMILES", name: "Molecule Name" },
  },
  {
    name: "chembl32",
    property: "logD",
    credit: "ChEMBL 32; extracted by the RTlogD authors",
    licence: "CC BY-SA 3.0",
    file: {
      name: "rtlogd-chembl32-test.csv",
      address: `${GITHUB}/WangYitian123/RTlogD/23b90f5615d38513a9547033952eb1ef062a32c3/T-data_predictions%28chembl32_logD%29.csv`,
      sha256: "34ab491bdfa77b174946bbd32071767d08671838d63029399f814c23566083b8",
    },
    columns: { value: "standard_value", structure: "smiles" },
  },
  {
    name: "sampl7_logd",
    property: "logD",
    ...SAMPL7,
    columns: { value: "logD7.4", structure: "isomeric SMILES", name: "Molecule ID" },
  },
  {
    name: "sampl6_logp",
    property: "logP",
    credit: "SAMPL6 organisers",
    licence: "MIT",
    file: {
      name: "sampl6-logp.csv",
      address: `${GITHUB}/samplchallenges/SAMPL6/c661d3985af7fa0ba8c64a1774cfb2363cd31bda/physical_properties/logP/experimental_data/logP_experimental_values.csv`,
      sha256: "142b7bc2a3fbf80cec82cd9b563c7053e05d096546347f94cc0ebe16afdd904d",
    },
    columns: { value: "logP mean", structure: "Isomeric SMILES", name: "Molecule ID" },
  },
  {
    name: "sampl7_logp",
    property: "logP",
    ...SAMPL7,
    columns: { value: "logP", structure: "isomeric SMILES", name: "Molecule ID" },
  },
  {
    name: "martel",
    property: "logP",
    credit: "Martel et al. 2013",
    licence: "none stated",
    file: {
      name: "martel.csv",
      address: `${GITHUB}/fpatrik/multitask-gnn-logp/ebc4b76948e91ea960c377cbb69cd8078c609036/datasets/martel_logp.csv`,
      sha256: "0a483a31ce63905f8ab672ac8badabb19394161e9a84ad5a07f0db24692c3e66",
    },
    columns: { value: "log_p", structure: "smiles" },
  },
];
