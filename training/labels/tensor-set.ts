import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Parent } from "#src/chem/parent/parent.js";
import { SITE_GROUPS } from "#src/chem/sites/site-groups.js";
import { type Encoded, INPUTS, INPUT_NAMES, encode } from "#src/ml/network/encode.js";
import { PATH_CODE_SHAPE } from "#src/ml/network/paths.js";
import type { Label } from "./labels.js";
import { siteLimit } from "./site-limits.js";

const MOLECULES_PER_WRITE = 2000;

/** Writes molecules and their labels as the raw arrays that training/fit/tensors.py reads. */
export class TensorSetWriter {
  size = 0;
  private pending: { encoded: Encoded; limits: Float32Array; labels: readonly Label[] }[] = [];

  constructor(private readonly folder: string) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
  }

  add(parent: Parent, labels: readonly Label[]): void {
    this.size++;
    if (
      this.pending.push({ encoded: encode(parent), limits: rangesOf(parent), labels }) === MOLECULES_PER_WRITE
    )
      this.flush();
  }

  close(): void {
    this.flush();
    const layout = { inputs: INPUTS, groups: SITE_GROUPS.length, pathCodeShape: PATH_CODE_SHAPE };
    writeFileSync(join(this.folder, "layout.json"), JSON.stringify(layout));
  }

  private flush(): void {
    const append = (name: string, arrays: (Float32Array | Int32Array)[]): void =>
      appendFileSync(
        join(this.folder, `${name}.bin`),
        Buffer.concat(arrays.map(({ buffer }) => new Uint8Array(buffer))),
      );
    for (const name of INPUT_NAMES)
      append(
        name,
        this.pending.map(({ encoded }) => encoded.inputs[name]),
      );
    append(
      "limits",
      this.pending.map(({ limits }) => limits),
    );
    append(
      "rows",
      this.pending.map(({ encoded: { rows }, labels }) =>
        Int32Array.of(rows.atom, rows.site, rows.pair, labels.length),
      ),
    );
    append(
      "labels",
      this.pending.map(({ labels }) =>
        Float32Array.from(
          labels.flatMap(({ above, below, value, bound, weight }) => [
            ...above,
            ...below,
            value,
            bound,
            weight,
          ]),
        ),
      ),
    );
    append(
      "doubtful",
      this.pending.map(({ labels }) => Int32Array.from(labels, ({ isDoubtful }) => (isDoubtful ? 1 : 0))),
    );
    this.pending = [];
  }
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
