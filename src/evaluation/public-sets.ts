import { PARTITION_SETS, type PartitionSet } from "./partition-sets.js";
import type { PublishedSet, SourceFile } from "./published.js";

export interface PublicSet extends PublishedSet {
  /** Files that draw the charge step of the same molecules. Without them, `file` gives steps or types. */
  stepFiles?: SourceFile[];
  /** For a file of several sets: this one's value in the `dataset` column. */
  part?: string;
  /** Steps that the source has wrong, as `fromCharge` by the molecule's name. */
  correctedSteps?: Record<string, number>;
}

const BALTRUSCHAT =
  "https://raw.githubusercontent.com/czodrowskilab/Machine-learning-meets-pKa/45e5300db2890d3de08a281e4253be2f2db69590/datasets";
const UNI_PKA =
  "https://raw.githubusercontent.com/dptech-corp/Uni-pKa/7cfbf6532d7e14f427abaed5859bd1001b4b6377/dataset";

const SAMPL: SourceFile = {
  name: "sampl.tsv",
  address:
    "https://raw.githubusercontent.com/keserulab/pkahub/78d2d1d0b00c874fbefde55b79dfced7cea75652/build/datafiles/rawdatafiles/SAMPL_combined_final_processed.tsv",
  sha256: "f7a95c300df2a96e547135e4bfd96b4b8306825aa4d95c20d7758931b8aae90b",
};
const SAMPL_CREDIT = "SAMPL organisers; collected by pKaHub";

export const PUBLIC_SETS: readonly PublicSet[] = [
  {
    name: "novartis",
    credit: "Novartis; curated by Baltruschat and Czodrowski; microstates by the Uni-pKa authors",
    licence: "CC BY 4.0 (values), Apache-2.0 (microstates)",
    file: {
      name: "novartis.sdf",
      address: `${BALTRUSCHAT}/novartis_cleaned_mono_unique_notraindata.sdf`,
      sha256: "c927b64f8f5819c9515286384a23abf8d682a4aaba5796b14f310e10a22019d6",
    },
    stepFiles: [
      {
        name: "novartis-acid-transitions.tsv",
        address: `${UNI_PKA}/novartis_acid.tsv`,
        sha256: "21ef450a76b6c9da5d69b28d6a2119831d373157dba705e59644e685c23290e1",
      },
      {
        name: "novartis-base-transitions.tsv",
        address: `${UNI_PKA}/novartis_base.tsv`,
        sha256: "415f823028bdbf7c73397d93556d5f717afde00e4ea705b6335cd1f19ebd9dd8",
      },
    ],
  },
  {
    name: "literature",
    credit: "Compiled by Baltruschat and Czodrowski",
    licence: "CC BY 4.0",
    file: {
      name: "literature.sdf",
      address: `${BALTRUSCHAT}/AvLiLuMoVe_cleaned_mono_unique_notraindata.sdf`,
      sha256: "553b2ca03687d7b7dba8638a75c1d24c720902f2f3947b58dbbe0959268a5089",
    },
  },
  { name: "sampl6", credit: SAMPL_CREDIT, licence: "MIT", file: SAMPL, part: "SAMPL6" },
  { name: "sampl7", credit: SAMPL_CREDIT, licence: "CC BY 4.0", file: SAMPL, part: "SAMPL7" },
  {
    name: "sampl8",
    credit: SAMPL_CREDIT,
    licence: "CC BY 4.0",
    file: SAMPL,
    part: "SAMPL8",
    // Diclofenac sodium: the source's +1 to 0 counts the sodium ion.
    correctedSteps: { "SAMPL8-5": 0 },
  },
  {
    name: "eurosampl",
    credit: "euroSAMPL organisers; collected by pKaHub",
    licence: "none stated",
    file: SAMPL,
    part: "euroSAMPL1",
  },
];

export const ALL_SETS = [...PUBLIC_SETS, ...PARTITION_SETS];

export function findPublicSet(name: string): PublicSet | PartitionSet | undefined {
  return ALL_SETS.find((set) => set.name === name.trim().toLowerCase());
}
