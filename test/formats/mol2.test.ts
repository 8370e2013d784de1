import { gzipSync } from "node:zlib";
import { loadRDKit, withMol } from "../../src/chem/rdkit/rdkit.js";
import { mol2Record } from "../../src/formats/mol2/writer.js";
import { readRecords } from "../../src/formats/read-records.js";

beforeAll(loadRDKit);

/** Bonds are `1-2` or `1-2:ar`. A type that ends in `+2` has two hydrogens drawn. */
function mol2(types: string, bonds: string, title = "ligand") {
  const atoms = types.split(" ").map((type) => type.split("+")[0]);
  const pairs = bonds.split(" ").map((bond) => bond.split(/[-:]/));
  types.split(" ").forEach((type, index) => {
    for (let n = Number(type.split("+")[1] ?? 0); n > 0; n--) pairs.push([index + 1, atoms.push("H")]);
  });
  return [
    `@<TRIPOS>MOLECULE\n${title}\n${atoms.length} ${pairs.length}\nSMALL\nNO_CHARGES\n\n@<TRIPOS>ATOM`,
    ...atoms.map((type, index) => `${index + 1} X${index + 1} 0 0 0 ${type} 7 LIG7`),
    "@<TRIPOS>BOND",
    ...pairs.map(([from, to, type = 1], index) => `${index + 1} ${from} ${to} ${type}`),
    "",
  ].join("\n");
}
const ring = (size: number) =>
  Array.from({ length: size }, (_, n) => `${n + 1}-${((n + 1) % size) + 1}:ar`).join(" ");
const read = (content) => Array.fromAsync(readRecords([content]));
const canonical = (structure: string) => withMol(structure, (mol) => mol.get_smiles(), { removeHs: true });
const plain = (structure: string) => withMol(structure, (mol) => canonical(mol.remove_hs()), {});

test.each([
  ["CC(=O)[O-]", "C.3+3 C.2 O.co2 O.co2", "1-2 2-3:ar 2-4:ar"],
  ["CC(=O)[O-]", "C.3 C.2 O.co2 O.co2", "1-2 2-3 2-4"],
  ["CC(=O)O", "C.3+3 C.2 O.co2+1 O.co2", "1-2 2-3:ar 2-4:ar"],
  ["COP(=O)([O-])[O-]", "C.3+3 O.3 P.3 O.co2 O.co2 O.co2", "1-2 2-3 3-4:ar 3-5:ar 3-6:ar"],
  ["CS(=O)(=O)[O-]", "C.3+3 S.o2 O.co2 O.co2 O.co2", "1-2 2-3:ar 2-4:ar 2-5:ar"],
  ["C[N+](=O)[O-]", "C.3 N.pl3 O.2 O.2", "1-2 2-3:2 2-4:2"],
  ["C[NH3+]", "C.3 N.4", "1-2"],
  ["C[NH3+]", "C.3 N.4+3", "1-2"],
  ["CN", "C.3 N.3", "1-2"],
  ["CC(N)=[NH2+]", "C.3+3 C.cat N.pl3+2 N.pl3+2", "1-2 2-3:ar 2-4:ar"],
  ["NC(N)=[NH2+]", "C.cat N.pl3+2 N.pl3+2 N.pl3+2", "1-2 1-3 1-4"],
  ["CC(N)=O", "C.3 C.2 N.am O.2", "1-2 2-3:am 2-4:2"],
  ["CN=[N+]=[N-]", "C.3 N.2 N.1 N.2", "1-2 2-3:2 3-4:2"],
  ["c1cc[nH]c1", "N.ar C.ar C.ar C.ar C.ar", ring(5)],
  ["c1nnn[n-]1", "C.ar+1 N.ar N.ar N.ar N.ar", ring(5)],
  ["c1cc[nH+]cc1", "N.ar+1 C.ar+1 C.ar+1 C.ar+1 C.ar+1 C.ar+1", ring(6)],
  ["c1cnc[nH+]c1", "N.ar+1 C.ar+1 N.ar C.ar+1 C.ar+1 C.ar+1", ring(6)],
  ["[O-][n+]1ccccc1", "N.ar C.ar C.ar C.ar C.ar C.ar O.2", `${ring(6)} 1-7:2`],
  ["O=c1cc[nH]c(=O)[nH]1", "C.ar C.ar C.ar N.ar C.ar N.ar O.2 O.2", `${ring(6)} 1-7:2 5-8:2`],
  ["Clc1ccccc1", "ca ca ca ca ca ca cl", `${ring(6)} 1-7`],
  ["CO", "C.3+3 O.3+1 LP", "1-2 2-3"],
])("%s is read from %s, and again from what is written", async (smiles, types, bonds) => {
  const [{ structure }] = await read(mol2(types, bonds));
  expect(plain(structure)).toBe(canonical(smiles));
  const [again] = await read(mol2Record(structure, []));
  expect(plain(again.structure)).toBe(canonical(smiles));
});

test("names, residues and the comments above each record come back", async () => {
  const record = (name) => `##########  Grid Score:  -3.5\n\n${mol2("C.3 O.3", "1-2", name)}`;
  const records = await read(gzipSync((record("#1") + record("second")).replaceAll("\n", "\r\n")));
  expect(records).toMatchObject([
    { line: 3, name: "#1", fields: [["Grid Score", "-3.5"]] },
    { name: "second", fields: [["Grid Score", "-3.5"]] },
  ]);
  const text = mol2Record(records[0].structure, [["note", "a\n@<TRIPOS>MOLECULE"]]);
  expect(text).toMatch(/2 X2 .* O\.3 +7 LIG7/);
  expect(await read(text)).toMatchObject([{ structure: records[0].structure }]);
});

test("a bad record fails alone, and keeps its text", async () => {
  const bad = [
    mol2("C.3 O.3", "1-2").replace(/1 1 2 1\n$/, ""),
    mol2("C.3 O.3", "1-2:un"),
    mol2("C.3 Du", "1-2"),
    mol2("C.3 O.3", "1-3"),
    mol2("C.ar C.ar C.ar C.ar C.ar", ring(5)),
  ];
  const records = await read(bad.join("") + mol2("C.3 O.3", "1-2"));
  expect(records.map(({ error }) => error)).toEqual([
    ...[/cut short/, /bond orders/, /no element/, /does not join/, /alternating/].map((cause) =>
      expect.stringMatching(cause),
    ),
    undefined,
  ]);
  expect(records[1].text).toBe(bad[1].trimEnd());
});
