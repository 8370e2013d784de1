import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Parent } from "#src/chem/parent/parent.js";
import { SITE_GROUPS } from "#src/chem/sites/site-groups.js";
import { chargeCost } from "#src/equilibrium/transfer.js";
import { INPUTS, encode } from "#src/ml/network/encode.js";
import { PATH_CODE_SHAPE } from "#src/ml/network/paths.js";
import { type Label, MAX_TRAINING_SITES } from "./labels.js";
import { siteLimit } from "./site-limits.js";

const MOLECULES_PER_WRITE = 2000;

/** The trainer finds each column by its name here. */
const LABEL_COLUMNS: Record<string, (label: Label) => number> = {
  aboveProtons: ({ above }) => above[0],
  aboveMask: ({ above }) => above[1],
  abovePattern: ({ above }) => above[2],
  belowProtons: ({ below }) => below[0],
  belowMask: ({ below }) => below[1],
  belowPattern: ({ below }) => below[2],
  value: ({ value }) => value,
  bound: ({ bound }) => bound,
  weight: ({ weight }) => weight,
  pH: ({ partitionAt }) => partitionAt ?? 0,
  inOctanol: ({ partitionAt }) => Number(partitionAt !== undefined),
};

type Arrays = Record<string, Float32Array | Int32Array>;

/** Writes molecules and their labels as the raw arrays that training/fit/tensors.py reads. */
export class TensorSetWriter {
  size = 0;
  private pending: Arrays[] = [];

  constructor(private readonly folder: string) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
  }

  add(parent: Parent, labels: readonly Label[]): void {
    this.size++;
    if (this.pending.push(arraysOf(parent, labels)) === MOLECULES_PER_WRITE) this.flush();
  }

  close(): void {
    this.flush();
    const layout = {
      inputs: INPUTS,
      groups: SITE_GROUPS.length,
      pathCodeShape: PATH_CODE_SHAPE,
      labelColumns: Object.keys(LABEL_COLUMNS),
      mostSites: MAX_TRAINING_SITES,
    };
    writeFileSync(join(this.folder, "layout.json"), JSON.stringify(layout));
  }

  private flush(): void {
    for (const name of Object.keys(this.pending[0] ?? {})) {
      const bytes = this.pending.map((arrays) => new Uint8Array(arrays[name].buffer));
      appendFileSync(join(this.folder, `${name}.bin`), Buffer.concat(bytes));
    }
    this.pending = [];
  }
}

function arraysOf(parent: Parent, labels: readonly Label[]): Arrays {
  const { rows, inputs } = encode(parent);
  const columns = Object.values(LABEL_COLUMNS);
  return {
    ...inputs,
    rows: Int32Array.of(rows.molecule, rows.atom, rows.site, rows.pair, labels.length),
    labels: Float32Array.from(labels.flatMap((label) => columns.map((read) => read(label)))),
    chargeCosts: Float32Array.from({ length: MAX_TRAINING_SITES + 1 }, (_, protons) =>
      chargeCost(parent.bareCharge + protons),
    ),
    limits: rangesOf(parent),
  };
}

/** The least and the greatest pKa of each site. */
function rangesOf(parent: Parent): Float32Array {
  return Float32Array.from(
    parent.sites.flatMap((site) => {
      const { pKa, bound } = siteLimit(parent, site) ?? { pKa: Infinity, bound: -1 };
      return bound === 1 ? [pKa, Infinity] : [-Infinity, pKa];
    }),
  );
}
