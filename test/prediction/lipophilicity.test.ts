import fc from "fast-check";
import { standardise } from "../../src/chem/parent/standardise.js";
import { solve } from "../../src/equilibrium/solve.js";
import * as transfer from "../../src/equilibrium/transfer.js";
import { Network } from "../../src/ml/network/network.js";
import { logD, logP, logPOfMicrostate } from "../../src/prediction/views/lipophilicity.js";
import { netCharge, populations } from "../../src/prediction/views/populations.js";
import { ionisableSmiles } from "../support/structures.js";
import { predicted } from "./predicted.js";

const IBUPROFEN = "CC(C)Cc1ccc(cc1)C(C)C(=O)O";

test("logD equals logP where nothing ionises, and a permanent ion has no logP", async () => {
  const toluene = await predicted("Cc1ccccc1");
  expect(logD(toluene, 7.4)).toEqual(logP(toluene));
  const ibuprofen = await predicted(IBUPROFEN);
  expect(logD(ibuprofen, 1).value).toBeCloseTo(logP(ibuprofen).value, 2);
  expect(logD(ibuprofen, 12).value).toBeLessThan(logP(ibuprofen).value - 2);
  const quaternary = await predicted("C[N+](C)(C)Cc1ccccc1");
  expect([logP(quaternary), logD(quaternary, 7.4).value < 0]).toEqual([null, true]);
});

test("every spelling has one logD", async () => {
  const salt = await predicted("[Na+].[O-]C(=O)C(C)c1ccc(CC(C)C)cc1");
  expect(logD(salt, 6)).toEqual(logD(await predicted(IBUPROFEN), 6));
});

test("a change of medium moves the curve with the pKa, and leaves logP", async () => {
  const amine = await predicted("NCCc1ccccc1");
  const warm = amine.at({ temperature: 37 });
  const shift = warm.steps[0].value - amine.steps[0].value;
  expect(logD(warm, 8 + shift).value).toBeCloseTo(logD(amine, 8).value, 2);
  expect(logP(warm).value).toBe(logP(amine).value);
});

test("logD is the sum over all sites, and its slope is the charge in water less that in octanol", async () => {
  const network = await Network.load();
  const holds = async (smiles, pH) => {
    const molecule = await predicted(smiles);
    const { parent } = standardise(smiles);
    const [all] = await network.predict([parent]);
    const [water, octanol] = [solve(all), transfer.solveInOctanol(all, all.transfer, parent.bareCharge)].map(
      (macrostates) => macrostates.map(({ logSum }) => logSum),
    );
    const { value } = logD(molecule, pH);
    expect(value).toBeCloseTo(transfer.logD(water, octanol, pH), 1);

    const inOctanol = populations(molecule, pH, 0).reduce(
      (sum, { microstate, fraction }) =>
        sum + microstate.charge * fraction * 10 ** (logPOfMicrostate(microstate).value - value),
      0,
    );
    const slope = (logD(molecule, pH + 0.05).value - logD(molecule, pH - 0.05).value) / 0.1;
    expect(slope).toBeCloseTo(netCharge(molecule, pH) - inOctanol, 1);
  };
  await fc.assert(fc.asyncProperty(ionisableSmiles, fc.integer({ min: 0, max: 14 }), holds), {
    seed: 17,
    numRuns: 40,
  });
});
