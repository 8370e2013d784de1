import { standardise } from "../../src/chem/parent/standardise.js";
import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { Network } from "../../src/ml/network/network.js";
import { ladderOf } from "../../training/labels/ladder.js";

let network;
beforeAll(async () => {
  await loadRDKit();
  network = await Network.load();
});

async function aminePKa(smiles: string) {
  const { parent } = standardise(smiles);
  const [energies] = await network.predict([parent]);
  return ladderOf(parent, energies).find(({ fromCharge }) => fromCharge === 1).pKa;
}

const CIS = "C[C@@H]1CCNC[C@@H]1F";
const TRANS = "C[C@@H]1CCNC[C@H]1F";

test("cis and trans isomers of a ring differ", async () => {
  expect(Math.abs((await aminePKa(CIS)) - (await aminePKa(TRANS)))).toBeGreaterThan(0.02);
});

test.each([
  ["its mirror image", "C[C@H]1CCNC[C@H]1F"],
  ["its racemate", `${CIS} |&1:1,6|`],
  ["another spelling", "F[C@H]1CNCC[C@H]1C"],
])("a ring isomer equals %s", async (_, smiles) => {
  expect(await aminePKa(smiles)).toBeCloseTo(await aminePKa(CIS), 4);
});

test("centres that vary apart from each other are neither cis nor trans", async () => {
  expect(await aminePKa(`${CIS} |&1:1,&2:6|`)).toBeCloseTo(await aminePKa("CC1CCNCC1F"), 4);
});
