import * as fc from "fast-check";
import { standardise } from "../../src/chem/parent/standardise.js";
import { solve } from "../../src/equilibrium/solve.js";
import * as transfer from "../../src/equilibrium/transfer.js";
import { Network } from "../../src/ml/network/network.js";
import { logD, logP, logPOfMicrostate } from "../../src/prediction/views/lipophilicity.js";
import { macroSteps } from "../../src/prediction/views/macro-step.js";
import { netCharge, populations } from "../../src/prediction/views/populations.js";
import { ionisableSmiles } from "../support/structures.js";
import { atPH } from "./known-energies.js";
import { predicted } from "./predicted.js";

const IBUPROFEN = "CC(C)Cc1ccc(cc1)C(C)C(=O)O";

test("logD equals logP where nothing ionises, and a permanent ion has no logP", async () => {
  const toluene = await predicted("Cc1ccccc1");
  expect(logD(toluene, atPH(7.4))).toEqual(logP(toluene));
  const ibuprofen = await predicted(IBUPROFEN);
  expect(logD(ibuprofen, atPH(1)).value).toBeCloseTo(logP(ibuprofen).value, 2);
  expect(logD(ibuprofen, atPH(12)).value).toBeLessThan(logP(ibuprofen).value - 2);
  const quaternary = await predicted("C[N+](C)(C)Cc1ccccc1");
  expect([logP(quaternary), logD(quaternary, atPH(7.4)).value < 0]).toEqual([null, true]);
});

test("every spelling has one logD", async () => {
  const salt = await predicted("[Na+].[O-]C(=O)C(C)c1ccc(CC(C)C)cc1");
  expect(logD(salt, atPH(6))).toEqual(logD(await predicted(IBUPROFEN), atPH(6)));
});

test("a change of medium moves the curve with the pKa, and leaves logP", async () => {
  const amine = await predicted("NCCc1ccccc1");
  const warm = amine.at({ temperature: 37 });
  const shift = macroSteps(warm)[0].value - macroSteps(amine)[0].value;
  expect(logD(warm, warm.conditionsAt(8 + shift)).value).toBeCloseTo(logD(amine, atPH(8)).value, 2);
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
    const { value } = logD(molecule, atPH(pH));
    expect(value).toBeCloseTo(transfer.logD(water, octanol, pH), 1);

    const inOctanol = populations(molecule, atPH(pH), 0).reduce(
      (sum, { microstate, fraction }) =>
        sum + microstate.charge * fraction * 10 ** (logPOfMicrostate(microstate).value - value),
      0,
    );
    const slope = (logD(molecule, atPH(pH + 0.05)).value - logD(molecule, atPH(pH - 0.05)).value) / 0.1;
    expect(slope).toBeCloseTo(netCharge(molecule, atPH(pH)) - inOctanol, 1);
  };
  await fc.assert(fc.property(ionisableSmiles, fc.integer({ min: 0, max: 14 }), holds), {
    seed: 17,
    numRuns: 40,
  });
});
