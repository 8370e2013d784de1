import * as fc from "fast-check";
import { boxAround, distanceTo, placeLabels } from "../../src/depict/label-placement.js";
import { withLaidOut } from "../../src/depict/layout.js";
import { loadRDKit } from "../../src/chem/rdkit/rdkit.js";
import { standardise } from "../../src/chem/parent/standardise.js";
import { structureSvg } from "../../src/depict/structure-svg.js";

beforeAll(loadRDKit);

const SIZE = { width: 400, height: 300 };
const siteOf = (parent, group) => parent.sites.find((site) => site.group === group);
const spotsOf = (svg) => [...svg.matchAll(/<rect class="(\w+)"/g)].map(([, kind]) => kind).sort();

test("a label is text in the colour of its kind, and its atom is marked", () => {
  const { parent } = standardise("NCC(=O)O");
  const labels = [
    { atom: siteOf(parent, "carboxylic acid").atom, text: "2.3 ± 0.4", kind: "acid" },
    { atom: siteOf(parent, "primary amine").atom, text: "<b>&", kind: "base" },
  ];
  const svg = structureSvg(parent, null, labels, SIZE);
  expect(svg).toMatch(/<text class="acid"[^>]*fill="#c2410c">2\.3<tspan[^>]*> ± 0\.4</);
  expect(svg).toMatch(/<text class="base"[^>]*fill="#0669ad">&#60;b&#62;&#38;</);
  expect(spotsOf(svg)).toEqual(["acid", "base"]);
});

test("without labels the atoms that ionised are marked, and a nitro group is not", () => {
  const { parent } = standardise("OC(=O)c1ccc(cc1)[N+](=O)[O-]");
  const anion = parent.sites.map((site) => site.protonated && site.group !== "carboxylic acid");
  expect(spotsOf(structureSvg(parent, anion, [], SIZE))).toEqual(["acid"]);
  expect(spotsOf(structureSvg(parent, null, [], SIZE))).toEqual([]);
});

test.each([
  ["one atom", "C"],
  ["a straight molecule", "C#N"],
  ["a labelled hydrogen", "[2H]OC(=O)C"],
  ["E and Z", "C/C=C/C/C=C\\C(=O)O"],
  [
    "moxidectin, with three double bonds in a macrocycle,",
    "CO/N=C1\\C[C@]2(C[C@@H]3C[C@@H](C/C=C(\\C)C[C@@H](C)/C=C/C=C4\\CO[C@@H]5[C@H](O)C(C)=C[C@@H](C(=O)O3)[C@]45O)O2)O[C@H](/C(C)=C/C(C)C)[C@H]1C",
  ],
  ["stereocentres that need their hydrogens", "CN1CC[C@]23c4c5ccc(O)c4O[C@H]2[C@@H](O)C=C[C@H]3[C@H]1C5"],
])("%s is drawn as the compound that it is", (_, smiles) => {
  const { parent } = standardise(smiles);
  const drawn = withLaidOut(parent, parent.graph, (mol) => mol.get_molblock());
  expect(standardise(drawn).parent.smiles).toBe(parent.smiles);
  expect(structureSvg(parent, null, [], SIZE)).not.toMatch(/NaN|Infinity/i);
});

test("several labels of one atom cover neither it nor each other", async () => {
  const anchor = { x: 0, y: 0 };
  const widths = fc.array(fc.integer({ min: 15, max: 70 }), { minLength: 1, maxLength: 4 });
  const property = fc.property(widths, (widths) => {
    const wanted = widths.map((width) => ({ anchor, width, height: 15 }));
    const boxes = placeLabels(wanted, [boxAround([anchor], 8)], [anchor], 30);
    for (const [index, box] of boxes.entries()) {
      expect(distanceTo(box, anchor)).toBeGreaterThanOrEqual(8);
      for (const other of boxes.slice(0, index)) {
        const gaps = [
          box.left - other.right,
          other.left - box.right,
          box.top - other.bottom,
          other.top - box.bottom,
        ];
        expect(Math.max(...gaps)).toBeGreaterThanOrEqual(0);
      }
    }
  });
  await fc.assert(property, { seed: 1 });
});

test("an atom deep in a crowded peptide has its label outside, not on top of other atoms", () => {
  const steps = [-90, -60, -30, 0, 30, 60, 90];
  const atoms = steps.flatMap((x) => steps.map((y) => ({ x, y })));
  const anchor = atoms.find(({ x, y }) => x === 0 && y === 0);
  const ink = atoms.map((atom) => boxAround([atom], 8));
  const [box] = placeLabels([{ anchor, width: 60, height: 15 }], ink, atoms, 30);
  expect(Math.min(...atoms.map((atom) => distanceTo(box, atom)))).toBeGreaterThanOrEqual(8);
});
