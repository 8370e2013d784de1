import * as fc from "fast-check";
import { decimal, percent, signed } from "../../web/src/format.js";
import { entriesIn, heavyAtomsIn } from "../../web/src/molecule/entries.js";
import { formsOf, rankedAt } from "../../web/src/molecule/forms.js";
import { layOut } from "../../web/src/molecule/network-layout.js";

test("numbers have a true minus sign, and rounding neither signs a zero nor makes a share whole", () => {
  expect([decimal(-1.234), decimal(-0.001), signed(0.004, 2), signed(2), signed(-1)]).toEqual([
    "−1.23",
    "0.00",
    "0.00",
    "+2",
    "−1",
  ]);
  expect([1e-6, 0.123, 0.9999, 1].map(percent)).toEqual(["<0.1%", "12.3%", ">99.9%", "100.0%"]);
});

const curve = (key, charge, fractions) => ({ microstate: { key, charge }, fractions });

test("only forms that reach 1% get a letter and a rank, and a charge with none is left out", () => {
  const forms = formsOf({
    charges: [{ charge: 1 }, { charge: 0 }],
    microstates: [
      curve("dication", 2, [0.001, 0]),
      curve("cation", 1, [0.9, 0.2]),
      curve("zwitterion", 0, [0.099, 0.795]),
      curve("neutral", 0, [0, 0.005]),
    ],
  });
  expect(forms.map(({ key, letter }) => [key, letter])).toEqual([
    ["cation", "A"],
    ["zwitterion", "B"],
    ["neutral", undefined],
  ]);
  const { ranked, others } = rankedAt(forms, 1);
  expect(ranked.map(({ form }) => form.key)).toEqual(["zwitterion", "cation"]);
  expect(others).toBeCloseTo(0.005, 9);
});

test("the main form of a charge is shown, however many others share that charge", () => {
  const microstates = [curve("main", 0, [0.0005]), curve("next", 0, [0.0004])];
  const { ranked } = rankedAt(formsOf({ charges: [{ charge: 0 }], microstates }), 0);
  expect(ranked.map(({ form }) => [form.key, form.letter])).toEqual([["main", "A"]]);
});

test.each([
  ["CCN", [["CCN"]]],
  ["CCN, CCO c1ccncc1", [["CCN"], ["CCO"], ["c1ccncc1"]]],
  [
    "CCN ethyl amine\r\n\r\nCO methanol\r\n",
    [
      ["CCN", "ethyl amine"],
      ["CO", "methanol"],
    ],
  ],
  [
    "Name\tSMILES\nC1\tCC(=O)O\nCPD-2\tN",
    [
      ["CC(=O)O", "C1"],
      ["N", "CPD-2"],
    ],
  ],
  ['"2,4-D",OC(=O)COc1ccc(Cl)cc1Cl', [["OC(=O)COc1ccc(Cl)cc1Cl", "2,4-D"]]],
  ["C[C@H](N)C(=O)O |&1:1| alanine", [["C[C@H](N)C(=O)O |&1:1|", "alanine"]]],
  ["CCN PF-06463922", [["CCN", "PF-06463922"]]],
  [
    "INCB018424\tCCN\nBI-2536\tCO",
    [
      ["CCN", "INCB018424"],
      ["CO", "BI-2536"],
    ],
  ],
  ["vitamin C\nN,N-dimethylaniline\n50-78-2", [["vitamin C"], ["N,N-dimethylaniline"], ["50-78-2"]]],
  ["InChI=1S/C2H4O2/c1-2(3)4/h1H3,(H,3,4)", [["InChI=1S/C2H4O2/c1-2(3)4/h1H3,(H,3,4)"]]],
  ["a\n\n\nM  END\n$$$$\n\n\n\nM  END\n$$$$\n", [["a\n\n\nM  END\n", "a"], ["\n\n\nM  END\n"]]],
])("pasted text %j is split into structures and names", (text, expected) => {
  expect(entriesIn(text)).toEqual(expected.map(([structure, name]) => ({ structure, name })));
});

test("heavy atoms are counted alike in SMILES and a molblock", () => {
  const atoms = ["C ", "Cl", "H "].map((symbol) => `    0.0000   -1.2500    0.0000 ${symbol}  0  0`);
  expect([heavyAtomsIn("CCl"), heavyAtomsIn(`${atoms.join("\n")}\nM  END`)]).toEqual([2, 2]);
});

test("every arrow of a network runs from the side of its own form to the side of the next", async () => {
  const size = { width: 190, height: 144 };
  const columns = fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 2, maxLength: 5 });
  const property = fc.property(columns, fc.func(fc.boolean()), (counts, isLinked) => {
    const forms = counts.flatMap((count, column) =>
      Array.from({ length: count }, (_, row) => ({ key: `${column} ${row}`, charge: -column })),
    );
    const links = forms.flatMap((protonated) =>
      forms
        .filter(({ key, charge }) => charge === protonated.charge - 1 && isLinked(protonated.key, key))
        .map((deprotonated) => ({ protonated, deprotonated })),
    );
    const { nodes, edges } = layOut(forms, links, size);
    expect(edges).toHaveLength(links.length);
    const formAt = ({ x, y }) =>
      nodes.find(
        (node) =>
          Math.abs(x - node.x - size.width / 2) < size.width / 2 + 5 &&
          y > node.y &&
          y < node.y + size.height,
      )?.form;
    for (const { link, start, end } of edges) {
      expect([formAt(start), formAt(end)]).toEqual([link.protonated, link.deprotonated]);
    }
  });
  await fc.assert(property, { seed: 1 });
});
