import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { standardise } from "../../src/chem/parent/standardise.js";
import { solve } from "../../src/equilibrium/solve.js";
import { logD, solveInOctanol } from "../../src/equilibrium/transfer.js";
import { Network } from "../../src/ml/network/network.js";
import { packagePath } from "../../src/package-path.js";
import { logDLabel, logPLabel, MAX_TRAINING_SITES, stepLabel } from "../../training/labels/labels.js";
import { ladderOf } from "../../training/labels/ladder.js";
import { TensorSetWriter } from "../../training/labels/tensor-set.js";
import { ionisableSmiles } from "../support/structures.js";

const environment = process.env.TRAINING_ENV;

const withTrainer = environment ? test : test.skip;

let folder: string;
beforeAll(loadRDKit);
beforeEach(() => (folder = mkdtempSync(join(tmpdir(), "protomer-"))));
afterEach(() => rmSync(folder, { recursive: true }));

const run = (...words: string[]) =>
  execFileSync(join(environment, "bin/python"), words, { cwd: folder, stdio: "pipe" }).toString();
const python = (script: string, ...options: string[]) =>
  run(packagePath(`training/fit/${script}`), ...options);

withTrainer(
  "TypeScript and the trainer agree on every macro-pKa, logP and logD",
  async () => {
    const parents = (await fc.sample(ionisableSmiles, { seed: 9, numRuns: 60 }))
      .map((smiles) => standardise(smiles).parent)
      .filter(({ sites }) => sites.length > 0 && sites.length <= MAX_TRAINING_SITES);
    const write = (name: string, ladders, partitions) => {
      const writer = new TensorSetWriter(join(folder, name));
      parents.forEach((parent, index) => {
        writer.add(parent, [
          ...ladders[index].flatMap(({ fromCharge, pKa }) => stepLabel(parent, fromCharge, pKa, 1)),
          ...partitions(parent, index),
        ]);
      });
      writer.close();
    };
    // Arbitrary labels move every weight off its starting value.
    write(
      "arbitrary",
      parents.map((parent, index) => [{ fromCharge: parent.bareCharge + 1, pKa: index % 14 }]),
      (_, index) => [logDLabel(index % 12, (index % 7) - 2, 1)],
    );
    python("train.py", "fitted.pt", "arbitrary", "--epochs=8", "--batch=8", "--rate=0.02", "--width=16");
    python("export.py", "arbitrary", "fitted.onnx", "fitted.pt");

    const energies = await (await Network.load(join(folder, "fitted.onnx"))).predict(parents);
    write(
      "served",
      parents.map((parent, index) => ladderOf(parent, energies[index])),
      (parent, index) => {
        const { transfer, ...model } = energies[index];
        const [water, octanol] = [solve(model), solveInOctanol(model, transfer, parent.bareCharge)].map(
          (each) => each.map(({ logSum }) => logSum),
        );
        const logP = logPLabel(parent, octanol[0] - water[0], 1, parent.bareCharge);
        return [...logP, logDLabel(index % 14, logD(water, octanol, index % 14), 1)];
      },
    );
    const unchanged = ["--start=fitted.pt", "--epochs=1", "--rate=0"];
    const log = python("train.py", "same.pt", "served", ...unchanged, "--validate", "served", "arbitrary");
    const [served, arbitrary] = [...log.matchAll(/RMSE (\S+)/g)].map(([, rmse]) => Number(rmse));
    expect(served).toBeLessThan(0.003);
    expect(arbitrary).toBeGreaterThan(0.5);
  },
  300_000,
);
