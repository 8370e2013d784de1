import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { standardise } from "../../src/chem/parent/standardise.js";
import { Network } from "../../src/ml/network/network.js";
import { packagePath } from "../../src/package-path.js";
import { MAX_TRAINING_SITES, stepLabel } from "../../training/labels/labels.js";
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
  "TypeScript and the trainer agree on every macro-pKa",
  async () => {
    const parents = fc
      .sample(ionisableSmiles, { seed: 9, numRuns: 60 })
      .map((smiles) => standardise(smiles).parent)
      .filter(({ sites }) => sites.length > 0 && sites.length <= MAX_TRAINING_SITES);
    const write = (name: string, ladders) => {
      const writer = new TensorSetWriter(join(folder, name));
      parents.forEach((parent, index) => {
        writer.add(
          parent,
          ladders[index].flatMap(({ fromCharge, pKa }) => stepLabel(parent, fromCharge, pKa, 1)),
        );
      });
      writer.close();
    };
    // Arbitrary labels move every weight off its starting value.
    write(
      "arbitrary",
      parents.map((parent, index) => [{ fromCharge: parent.bareCharge + 1, pKa: index % 14 }]),
    );
    python("train.py", "fitted.pt", "arbitrary", "--epochs=8", "--batch=8", "--rate=0.02", "--width=16");
    python("export.py", "arbitrary", "fitted.onnx", "fitted.pt");

    const energies = await (await Network.load(join(folder, "fitted.onnx"))).predict(parents);
    write(
      "served",
      parents.map((parent, index) => ladderOf(parent, energies[index])),
    );
    const unchanged = ["--start=fitted.pt", "--epochs=1", "--rate=0"];
    const log = python("train.py", "same.pt", "served", ...unchanged, "--validate", "served", "arbitrary");
    const [served, arbitrary] = [...log.matchAll(/RMSE (\S+)/g)].map(([, rmse]) => Number(rmse));
    expect(served).toBeLessThan(0.003);
    expect(arbitrary).toBeGreaterThan(0.5);
  },
  300_000,
);

withTrainer(
  "a doubtful value that its analogues contradict loses its weight, and a curated one does not",
  () => {
    const [WRONG, SURPRISING] = [9, 14];
    const writer = new TensorSetWriter(join(folder, "acids"));
    for (let length = 0; length < 16; length++) {
      const { parent } = standardise(`${"C".repeat(length + 1)}C(=O)O`);
      const [label] = stepLabel(parent, 0, [WRONG, SURPRISING].includes(length) ? 11 : 4.5, 1);
      writer.add(parent, [{ ...label, isDoubtful: length !== SURPRISING }]);
    }
    writer.close();
    const folds = [0, 1, 2, 3].map((fold) => {
      python("train.py", `${fold}.pt`, "acids", `--leave-out=${fold}`, "--epochs=3", "--width=16");
      return `${fold}.pt`;
    });
    python("doubt.py", "acids", "--folds", ...folds);
    const trust = JSON.parse(run("-c", "import numpy; print(numpy.load('acids/trust.npy').tolist())"));
    expect(trust[WRONG]).toBeLessThan(0.1);
    expect(trust.toSpliced(WRONG, 1)).toEqual(Array(15).fill(1));
  },
  300_000,
);
