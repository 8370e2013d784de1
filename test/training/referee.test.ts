import * as fc from "fast-check";
import { canonicalSmiles } from "../../src/depict/depict.js";
import { withParsed } from "../../src/chem/rdkit/parse.js";
import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { standardise } from "../../src/chem/parent/standardise.js";
import { FragmentTally, groupFragments, ringFragments } from "../../training/labels/xtb/fragments.js";
import { calibrateSteps } from "../../training/labels/xtb/estimate.js";
import { ionisableSmiles } from "../support/structures.js";

beforeAll(loadRDKit);

const fragmentsOf = (smiles: string) => withParsed(smiles, ({ graph }) => ringFragments(graph));

test.each([
  ["an alkyl chain becomes a methyl", "CCCCc1ccncc1", ["Cc1ccncc1"]],
  ["a conjugated group stays", "CCNC(=O)c1cccnc1", ["CNC(=O)c1cccnc1"]],
  ["a trifluoromethyl group stays", "FC(F)(F)c1cc[nH]n1", ["FC(F)(F)c1cc[nH]n1"]],
  ["a saturated ring is opened", "C1CCN(CC1)c1ncccn1", ["CN(C)c1ncccn1"]],
  ["joined ring systems come apart", "c1cncc(c1)-c1nccs1", ["Cc1cccnc1", "Cc1nccs1"]],
  ["fused rings stay together", "CCn1ccc(=O)c2cccnc21", ["Cn1ccc(=O)c2cccnc21"]],
  ["a ring without nitrogen is left out", "NCCc1ccc(O)cc1", []],
])("%s", (_, smiles, expected) => {
  expect(fragmentsOf(smiles).map(({ graph }) => canonicalSmiles(graph))).toEqual(expected);
});

test.each([
  ["CCCCNC(NC)=NC#N", ["CNC(=NC#N)NC"]],
  ["CCCS(=O)(=O)Nc1ccccc1", ["CS(=O)(=O)Nc1ccccc1"]],
  ["CCCOCCN", []],
])("the conjugated groups of %s are cut out with their rings", (smiles, expected) => {
  const fragments = withParsed(smiles, ({ graph }) => groupFragments(graph));
  expect(fragments.map(({ graph }) => canonicalSmiles(graph))).toEqual(expected);
});

test("a fragment is a whole molecule of at most 15 atoms", async () => {
  const property = fc.property(ionisableSmiles, (smiles) => {
    for (const { graph } of fragmentsOf(smiles)) {
      expect(standardise(canonicalSmiles(graph)).parent.graph.atoms.length).toBeLessThanOrEqual(15);
    }
  });
  await fc.assert(property, { seed: 2, numRuns: 100 });
});

test("a rare ring system comes before the second variant of a commoner one", () => {
  const tally = new FragmentTally();
  for (const smiles of ["Cc1ccncc1", "CCc1ccncc1", "Fc1ccncc1", "c1cnoc1"])
    fragmentsOf(smiles).forEach((fragment) => tally.add(fragment));
  expect(tally.ranked().map(canonicalSmiles)).toEqual(["Cc1ccncc1", "c1cnoc1", "Fc1ccncc1"]);
});

test("calibration finds the line that acids and bases each follow", () => {
  const { parent } = standardise("Cc1cc[nH]n1");
  const [acid, base] = ["acid", "base"].map((kind) => parent.sites.findIndex((site) => site.kind === kind));
  const known = [70, 80, 90, 100].flatMap((affinity) => [
    { parent, site: acid, fromCharge: 0, affinity, pKa: 0.3 * affinity - 17 },
    { parent, site: base, fromCharge: 1, affinity, pKa: 0.4 * affinity - 28 },
  ]);
  const pKaOf = calibrateSteps(known);
  expect(pKaOf({ parent, site: acid, fromCharge: 0, affinity: 95 })).toBeCloseTo(11.5, 1);
  expect(pKaOf({ parent, site: base, fromCharge: 1, affinity: 75 })).toBeCloseTo(2, 1);
});
