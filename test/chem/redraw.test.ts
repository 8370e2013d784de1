import { Vector3 } from "@math.gl/core/matrix";
import * as fc from "fast-check";
import { microstateMolblock, sentMolblock } from "../../src/depict/depict.js";
import { microstateSmiles } from "../../src/depict/microstate-smiles.js";
import { loadRDKit, withMol } from "../../src/chem/rdkit/rdkit.js";
import { standardise } from "../../src/chem/parent/standardise.js";
import { ALANINE, atomsOf, v2000 } from "../formats/molblocks.js";

const SEEDED = { seed: 20270104, numRuns: 80 };

beforeAll(loadRDKit);

/** The state in which each of the caller's atoms in `changes` has taken (true) or lost (false) its proton. */
function stateOf(structure: string, changes: Record<number, boolean>): boolean[] {
  const { parent, callerAtoms } = standardise(structure);
  return parent.sites.map(({ atom, kind, protonated }) => {
    const wanted = changes[callerAtoms[atom]];
    return wanted === (kind === "base") ? wanted : protonated;
  });
}

const drawn = (structure: string, changes: Record<number, boolean>) =>
  microstateMolblock(structure, stateOf(structure, changes));
const smilesOf = (structure: string) => withMol(structure, (mol) => mol.get_smiles(), { removeHs: true });
const symbolsOf = (molblock: string) =>
  atomsOf(molblock)
    .map(({ symbol }) => symbol)
    .join("");
const arm = (from, to) => new Vector3(to.position).subtract(from.position);
const angle = (first, centre, second) => (arm(centre, first).angle(arm(centre, second)) * 180) / Math.PI;
const about = (value: number, digits = -1) => expect.closeTo(value, digits);

describe("a pose with its hydrogens", () => {
  const pose = v2000("pose 7", ALANINE.atoms, ALANINE.bonds, ["M  ISO  1   6  13"]);

  test("comes back as it was when nothing changes", () => {
    expect(microstateMolblock(pose, null)).toBe(pose);
  });

  test("keeps its header, stereo, isotope and every atom but the proton that leaves", () => {
    const zwitterion = drawn(pose, { 1: false, 6: true });
    expect(zwitterion.split("\n").slice(0, 4)).toEqual(pose.split("\n").slice(0, 4));
    expect(atomsOf(zwitterion).slice(0, -1)).toEqual(atomsOf(pose).slice(1));
    expect([pose, zwitterion].map(smilesOf)).toEqual([
      "[13CH3][C@@H](N)C(=O)O",
      "[13CH3][C@@H]([NH3+])C(=O)[O-]",
    ]);
    expect(zwitterion).toContain("M  CHG  2   1  -1   6   1\nM  ISO  1   5  13\n");
  });

  test("completes an amine's tetrahedron", () => {
    const atoms = atomsOf(drawn(pose, { 6: true }));
    const [nitrogen, added] = [atoms[6], atoms[13]];
    expect(arm(nitrogen, added).len()).toBeCloseTo(1.02, 2);
    expect([4, 11, 12].map((other) => angle(added, nitrogen, atoms[other]))).toEqual([
      about(109),
      about(109),
      about(109),
    ]);
  });

  test("gives a carboxylate its proton cis to the carbonyl oxygen", () => {
    const atoms = atomsOf(microstateMolblock(drawn(pose, { 1: false }), null));
    const [oxygen, carbon, carbonyl] = atoms;
    expect(arm(oxygen, atoms[12]).len()).toBeCloseTo(0.97, 2);
    expect(angle(atoms[12], oxygen, carbon)).toBeCloseTo(109.5, 0);
    expect(arm(carbonyl, atoms[12]).len()).toBeCloseTo(2.3, 0);
  });

  test("draws an added hydrogen if the polar ones are drawn, and not if none is", () => {
    const heavy = ALANINE.atoms.slice(1, 7);
    const bonds = ["1 2 1", "2 3 2", "2 4 1", "4 5 1", "4 6 1"];
    const polar = v2000(
      "",
      [...heavy, ALANINE.atoms[0], ...ALANINE.atoms.slice(11)],
      [...bonds, "1 7 1", "6 8 1", "6 9 1"],
    );
    expect(symbolsOf(drawn(polar, { 5: true }))).toBe("OCOCCNHHHH");
    expect(symbolsOf(drawn(v2000("", heavy, bonds), { 5: true }))).toBe("OCOCCN");
  });
});

test("a ring nitrogen takes its proton in the plane, and the ring keeps its double bonds", () => {
  const corner = (symbol, radius, step) =>
    `${symbol} ${radius * Math.cos((step * Math.PI) / 3)} 0 ${radius * Math.sin((step * Math.PI) / 3)}`;
  const atoms = [..."NCCCCC"].map((symbol, step) => corner(symbol, 1.39, step));
  const hydrogens = [1, 2, 3, 4, 5].map((step) => corner("H", 2.47, step));
  for (const orders of ["121212", "212121"]) {
    const ring = [...orders].map((order, bond) => `${bond + 1} ${((bond + 1) % 6) + 1} ${order}`);
    const pyridine = v2000(
      "",
      [...atoms, ...hydrogens],
      [...ring, "2 7 1", "3 8 1", "4 9 1", "5 10 1", "6 11 1"],
    );
    const cation = drawn(pyridine, { 0: true });
    expect(atomsOf(cation)[11].position).toEqual([about(2.41, 3), about(0, 3), about(0, 3)]);
    expect(cation.split("\n").slice(16, 27)).toEqual(pyridine.split("\n").slice(15, 26));
  }
});

test("a flat amine's hydrogens make room for a third", () => {
  const flat = v2000(
    "",
    ["C 0 0 1", "N 1.45 0 1", "H 1.96 0.88 1", "H 1.96 -0.88 1"],
    ["1 2 1", "2 3 1", "2 4 1"],
  );
  const [, nitrogen, ...hydrogens] = atomsOf(drawn(flat, { 1: true }));
  const angles = hydrogens.map((hydrogen, index) => angle(hydrogen, nitrogen, hydrogens[(index + 1) % 3]));
  expect(Math.min(...angles)).toBeGreaterThan(100);
});

test.each([
  ["C1C[NH2+]CCN1", { 2: true }],
  ["C1C[NH2+]CCN1", { 5: true }],
  ["O=P([O-])(O)OC", { 3: false }],
  ["O=P([O-])(O)OC", { 2: false }],
])("%s keeps its proton where it was drawn, of two like places", (smiles, changes) => {
  const [sent, form] = [sentMolblock(smiles), drawn(smiles, changes)];
  expect(form.match(/M {2}CHG.*/)[0]).toBe(sent.match(/M {2}CHG.*/)[0]);
});

test("counter-ions go, with the S-group that names one, and later atoms are renumbered", () => {
  const sGroup = ["M  STY  1   1 SUP", "M  SAL   1  1   1", "M  SMT   1 HCl"];
  const salt = v2000("", ["Cl 5 0 0", "C 0 0 0", "N 1.5 0 0"], ["2 3 1"], ["A    2", "Me", ...sGroup]);
  expect(microstateMolblock(salt, null)).toBe(
    v2000("", ["C 0 0 0", "N 1.5 0 0"], ["1 2 1"], ["A    1", "Me"]),
  );
});

test("V3000 keeps its decimals, atom maps and stereo groups", () => {
  const block = (...entries) =>
    `t\n\n\n  0  0  0     0  0            999 V3000\n${entries.map((entry) => `M  V30 ${entry}\n`).join("")}M  END\n`;
  const table = (counts, atoms, bonds, centre) =>
    block(
      "BEGIN CTAB",
      `COUNTS ${counts} 0 0 0`,
      "BEGIN ATOM",
      ...atoms,
      "END ATOM",
      "BEGIN BOND",
      ...bonds,
      "END BOND",
      "BEGIN COLLECTION",
      `MDLV30/STERAC1 ATOMS=(1 ${centre})`,
      "END COLLECTION",
      "END CTAB",
    );
  const salt = table(
    "6 4",
    [
      "1 Br 9 9 0 0",
      "2 N 1.2990381 2.25 0 4",
      "3 C 1.2990381 0.75 0 0",
      "4 C 0 0 0 0",
      "5 C 2.5980762 0 -\nM  V30 0 0",
      "6 F 3.9 0.75 0 0",
    ],
    ["1 1 2 3", "2 1 3 4 CFG=1", "3 1 3 5", "4 1 5 6"],
    3,
  );
  expect(drawn(salt, { 1: true })).toBe(
    table(
      "5 4",
      [
        "1 N 1.2990381 2.25 0 4 CHG=1",
        "2 C 1.2990381 0.75 0 0",
        "3 C 0 0 0 0",
        "4 C 2.5980762 0 0 0",
        "5 F 3.9 0.75 0 0",
      ],
      ["1 1 1 2", "2 1 2 3 CFG=1", "3 1 2 4", "4 1 4 5"],
      2,
    ),
  );
});

test("a racemate stays one in SMILES", () => {
  const racemate = "N[C@@H](C)CF |&1:1|";
  expect(microstateSmiles(standardise(racemate).parent, stateOf(racemate, { 0: true }))).toMatch(
    /\[NH3\+\].* \|&1:1\|$/,
  );
});

test("any microstate of any drawing reads back as its SMILES, with the heavy atoms in place", async () => {
  const molecules = fc.constantFrom(
    "N[C@@H](Cc1c[nH]cn1)C(=O)O",
    "Oc1ccccn1",
    "CC(=O)CC(=O)OC",
    "OC(=O)/C=C/CNC(=N)N",
    "Nc1nc2[nH]cnc2c(=O)[nH]1",
    "CC[N+](=O)[O-]",
    "[2H]N([2H])CCS",
    "C[N+](C)(C)CC(=O)[O-]",
    "OP(=O)(O)OC[C@H](O)C=O",
    "CS(=O)(=O)Nc1cccnc1",
  );
  const flips = fc.array(fc.nat(), { maxLength: 2 });
  await fc.assert(
    fc.property(molecules, flips, fc.boolean(), fc.boolean(), (smiles, flipped, hasHydrogens, isV3000) => {
      const sent = withMol(smiles, (mol) => {
        if (hasHydrogens) mol.add_hs_in_place();
        mol.set_new_coords();
        return isV3000 ? mol.get_v3Kmolblock() : mol.get_molblock();
      });
      const { parent } = standardise(sent);
      const state = parent.sites.map(
        ({ protonated }, site) => protonated !== flipped.some((pick) => pick % parent.sites.length === site),
      );
      const form = microstateMolblock(sent, state);
      // A drawn hydrogen gives an imine a geometry that SMILES does not have.
      const plain = (text) =>
        hasHydrogens ? smilesOf(smilesOf(text).replace(/[/\\]/g, "")) : smilesOf(text);
      expect(plain(form)).toBe(plain(microstateSmiles(parent, state)));
      const heavyAtoms = (text) =>
        withMol(text, (mol) => atomsOf(mol.get_molblock())).filter(({ symbol }) => symbol !== "H");
      expect(heavyAtoms(form)).toEqual(heavyAtoms(sent));
    }),
    SEEDED,
  );
});
