import fc from "fast-check";
import { canonicalSmiles } from "../../src/depict/depict.js";
import { withParsed } from "../../src/chem/rdkit/parse.js";
import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { standardise } from "../../src/chem/parent/standardise.js";
import { FragmentTally, ringFragments } from "../../training/labels/xtb/ring-fragments.js";
import { calibrateRings, isRingSite } from "../../training/labels/xtb/ring-pka.js";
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

test("a fragment is a whole molecule of at most 15 atoms", () => {
  const property = fc.property(ionisableSmiles, (smiles) => {
    for (const { graph } of fragmentsOf(smiles)) {
      expect(standardise(canonicalSmiles(graph)).parent.graph.atoms.length).toBeLessThanOrEqual(15);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 100 });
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
  expect([acid, base].map((site) => isRingSite(parent, site))).toEqual([true, true]);
  const known = [70, 80, 90, 100].flatMap((affinity) => [
    { parent, site: acid, affinity, pKa: 0.3 * affinity - 17 },
    { parent, site: base, affinity, pKa: 0.4 * affinity - 28 },
  ]);
  const pKaOf = calibrateRings(known);
  expect(pKaOf({ parent, site: acid, affinity: 95 })).toBeCloseTo(11.5, 1);
  expect(pKaOf({ parent, site: base, affinity: 75 })).toBeCloseTo(2, 1);
});
