import * as fc from "fast-check";
import { blendedGraphOf } from "../../src/chem/parent/blended-graph.js";
import { LENGTH_TOLERANCE, lengthClass, TYPICAL_LENGTHS } from "../../src/chem/graph/bond-lengths.js";
import { symbolOf } from "../../src/chem/graph/elements.js";
import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { standardise } from "../../src/chem/parent/standardise.js";
import { SiteIndex } from "../../src/correction/site-index.js";
import { bondsIn, fragmentCollector } from "../../src/ml/similarity/fragments.js";
import { likenessOf, outlineOf } from "../../src/ml/similarity/likeness.js";
import { packIntegers, unpackIntegers } from "../../src/ml/similarity/packed-integers.js";

beforeAll(loadRDKit);

function poolOf(structure, atom = 0) {
  const { parent, callerAtoms } = standardise(structure);
  return fragmentCollector(parent)(callerAtoms.indexOf(atom));
}

const shared = (first, second) => [...first].filter((fragment) => second.includes(fragment)).length;

test("two bonds have one class exactly when their lengths agree within the tolerance", () => {
  const numberOf = (symbol) => [...Array(60).keys()].find((element) => symbolOf(element) === symbol);
  const types = ["single", "conjugated", "aromatic", "double", "triple"];
  const wrong = Object.entries(TYPICAL_LENGTHS).flatMap(([pair, lengths]) => {
    const [first, second] = pair.split("-").map(numberOf);
    const hundredths = (type) => Math.round(100 * (lengths[type] ?? lengths.single));
    return types.flatMap((a) =>
      types
        .filter((b) => {
          const agree = Math.abs(hundredths(a) - hundredths(b)) <= 100 * LENGTH_TOLERANCE;
          return (
            first > second || agree !== (lengthClass(first, second, a) === lengthClass(second, first, b))
          );
        })
        .map((b) => `${pair} ${a} ${b}`),
    );
  });
  expect(wrong).toEqual([]);
});

test.each([
  ["NCCCCCCCC", [1, 2, 3, 4, 5, 6]],
  ["Oc1ccccc1", [1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6]],
  ["OCC(F)(F)F", [1, 2, 3, 3, 3]],
  ["N", []],
])("the pool of %s has every path of 1 to 6 bonds", (structure, lengths) => {
  expect([...poolOf(structure)].map(bondsIn).sort()).toEqual(lengths);
});

test.each([
  ["Kekulé forms", "OC1=C(C)C=CC=C1", "OC1C(C)=CC=CC=1"],
  ["salts", "OC(=O)CCl", "[O-]C(=O)CCl.[Na+]"],
  ["what lies past six bonds", "NCCCCCCF", "NCCCCCCO"],
])("%s give one pool", (_, first, second) => {
  expect(poolOf(first)).toEqual(poolOf(second));
});

test("the two oxygens of a nitro group, and the two nitrogens of imidazole, have one pool", () => {
  expect(poolOf("O=[N+]([O-])CC", 0)).toEqual(poolOf("O=[N+]([O-])CC", 2));
  expect(poolOf("n1c[nH]cc1", 0)).toEqual(poolOf("n1c[nH]cc1", 2));
});

test("fragments differ by element and by bond length, and not by bond type as such", () => {
  expect(shared(poolOf("NCCC"), poolOf("NCCO"))).toBe(2);
  // C-C is 1.49 beside a double bond, which passes for 1.52. The double bond's 1.33 does not.
  expect(shared(poolOf("NCCC"), poolOf("NCC=C"))).toBe(2);
  expect(shared(poolOf("OCC(F)(F)F"), poolOf("OCCF"))).toBe(3);
});

test("likeness is 1 for one molecule however it is drawn, and falls with distance", () => {
  const to = (other) =>
    likenessOf(...["OC(=O)c1ccc(cc1)Oc1ccccn1", other].map((each) => outlineOf(standardise(each).parent)));
  expect(to("n1ccccc1Oc1ccc(C([O-])=O)cc1.[Na+]")).toBe(1);
  expect(to("OC(=O)c1ccc(cc1)Oc1ccc(F)cn1")).toBeGreaterThan(to("OC(=O)c1ccc(cc1)CCN"));
  expect(to("CCCCS")).toBeLessThan(0.1);
});

test.each([
  "Cc1c[nH]cn1",
  "C[N+](C)(C)CC([O-])=O",
  "[2H]C([2H])(N)c1ccccc1[N+](=O)[O-]",
  "Oc1ncnc2[nH]cnc12",
  "CC(=O)CC(C)=O",
])("%s has the same pools and outline in a query as in a library", (structure) => {
  const { parent } = standardise(structure);
  const query = blendedGraphOf(parent.smiles);
  const atoms = parent.smilesAtoms.map((atom) =>
    query.graph.atoms.findIndex(({ source }) => source === atom),
  );
  expect(atoms.map(fragmentCollector(query))).toEqual([...atoms.keys()].map(fragmentCollector(parent)));
  expect(outlineOf(query)).toEqual(outlineOf(parent));
});

const pools = fc
  .uniqueArray(fc.integer({ min: -12, max: 12 }), { minLength: 1 })
  .map((each) => Int32Array.from(each));

test("a pool survives being stored", async () => {
  await fc.assert(
    fc.property(pools, (pool) => void expect([...unpackIntegers(packIntegers(pool))]).toEqual([...pool])),
    { seed: 1 },
  );
});

test("the index finds what comparing with every site finds", async () => {
  const weightOf = (fragment) => 1 + Math.abs(fragment % 3);
  const weigh = (fragments) => [...new Set(fragments)].reduce((sum, each) => sum + weightOf(each), 0);
  await fc.assert(
    fc.property(
      fc.array(pools, { maxLength: 40 }),
      pools,
      fc.integer({ min: 1, max: 8 }),
      (library, pool, count) => {
        const index = new SiteIndex(weightOf);
        library.forEach((each, site) => index.add(site, each));
        const expected = library
          .map((each, site) => {
            return {
              site,
              similarity: weigh(each.filter((one) => pool.includes(one))) / weigh([...each, ...pool]),
            };
          })
          .filter(({ site, similarity }) => site !== 3 && similarity >= 0.2)
          .sort((a, b) => b.similarity - a.similarity || b.site - a.site);
        const found = index.nearest(pool, count, 0.2, (site) => (site === 3 ? -Infinity : site));
        expect(found).toMatchObject(expected.slice(0, count));
      },
    ),
    { seed: 1 },
  );
});
