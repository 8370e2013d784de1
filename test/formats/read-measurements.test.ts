import { readMeasurements } from "../../src/formats/measurements/read-measurements.js";
import { readValues } from "../../src/formats/measurements/read-values.js";
import { methanol, sdfRecord } from "./support.js";

const read = (content: string, options = {}) => Array.fromAsync(readMeasurements([content], options));

test.each(["pKa", "PKA", "exp. pKa", "pKa (measured)", "pKa (25 °C)", "Exp_Macro_pKa_processed", "TARGET"])(
  "%s is a column of values, and a predicted column beside it is not",
  async (column) => {
    expect(await read(`smiles\tpredicted pKa\t${column}\tΔpKa\nCC(=O)O\t4.5\t4.76\t0.26\n`)).toMatchObject([
      { structure: "CC(=O)O", pKa: 4.76, line: 2 },
    ]);
  },
);

test("decimal commas and typeset minus signs are numbers", async () => {
  expect(await read("smiles;pKa\nCC(=O)O;4,76\nCC=O;−6,5\n")).toMatchObject([{ pKa: 4.76 }, { pKa: -6.5 }]);
});

test.each(["1", "+1", "1.0", "1>>0", "+1 to 0", "1 -> 0"])("the step %s starts from +1", async (step) => {
  expect(await read(`smiles,pKa,charge step\nCN,10.6,${step}\n`)).toMatchObject([{ fromCharge: 1 }]);
});

test("forms on either side of a step are handed over, from a reaction or from two columns", async () => {
  expect(await read("\tSMILES\tTARGET\n0\tNCC(=O)O,[NH3+]CC(=O)[O-]>>NCC(=O)[O-]\t9.8\n")).toMatchObject([
    { structure: "NCC(=O)O", protonated: ["NCC(=O)O", "[NH3+]CC(=O)[O-]"], deprotonated: ["NCC(=O)[O-]"] },
  ]);
  expect(await read("pKa,smiles_protonated,smiles_deprotonated\n10.6,C[NH3+],CN\n")).toMatchObject([
    { structure: "C[NH3+]", protonated: ["C[NH3+]"], deprotonated: ["CN"] },
  ]);
});

test("acidic and basic come from a type column or from the column's name, and give no step", async () => {
  expect(await read("smiles,pKa,Type\nCN,10.6,Basic\n")).toMatchObject([
    { kind: "base", fromCharge: undefined },
  ]);
  expect(await read("smiles,acidic pKa,pKa (base)\nNCC(=O)O,2.3,9.8\nCN,NA,10.6\n")).toMatchObject([
    { pKa: 2.3, kind: "acid", line: 2 },
    { pKa: 9.8, kind: "base", line: 2 },
    { pKa: 10.6, kind: "base", line: 3 },
  ]);
});

test("ChemAxon's atoms count from 1 and atomIndex counts from 0", async () => {
  const sdf =
    sdfRecord("a", { pKa1: "15.5", ID1: "2", pKa2: "48", ID2: "1" }) +
    sdfRecord("b", { pKa: "15.5", atomIndex: "1" });
  expect(await read(sdf)).toMatchObject([
    { structure: methanol("a"), pKa: 15.5, atomIndex: 1 },
    { pKa: 48, atomIndex: 0 },
    { name: "b", atomIndex: 1 },
  ]);
});

test("a row that cannot be understood says why, and the others are read", async () => {
  const rows = await read(
    "smiles,pKa,fromCharge,atomIndex\nCO,>12,,\nCO,,,\nCO,15,0>>-2,\nCO,15,,-1\n,15,,\nCO,15,,\n",
  );
  expect(rows.map((row) => row.problem ?? row.pKa)).toEqual([
    '"pKa" holds ">12", which is not one number.',
    "There is no pKa value.",
    '"fromCharge" holds "0>>-2"; expected the charge before the proton leaves, as "1" or "1>>0".',
    '"atomIndex" holds "-1"; expected an atom, counting from 0.',
    "The structure cell is empty.",
    15,
  ]);
});

test("two columns that could hold the value are an ambiguity that the user settles", async () => {
  const csv = "smiles,pKa,exp pKa\nCO,15,15.5\n";
  await expect(read(csv)).rejects.toThrow(
    'Each of "pKa", "exp pKa" could hold the measured pKa. Say which column does.',
  );
  expect(await read(csv, { valueColumn: "EXP PKA" })).toMatchObject([{ pKa: 15.5 }]);
});

test("a file with no values lists the columns that it has", async () => {
  await expect(read("smiles,logP\nCO,1\n")).rejects.toThrow(
    'No column or tag is named "pKa". The file has: "smiles", "logP".',
  );
  await expect(read(sdfRecord("a", { logP: "1" }))).rejects.toThrow('The file has: "logP".');
});

test("a method in a column's name does not hide it, and a column that is not read is named", async () => {
  const csv = "smiles,pKa1,pKa1 (UV),pKa_2 (UV),pKa 3 (guess)\nNCC(=O)O,2.3,2.4,9.8,15\n";
  expect(await read(csv)).toMatchObject([{ pKa: 2.3 }, { pKa: 9.8 }]);
  expect((await readValues([csv], {})).ignoredColumns).toEqual(["pKa1 (UV)", "pKa 3 (guess)"]);
});

test.each([
  ["pKa,temperature,ionic strength", "37,0.15"],
  ["pKa,T (°C),I (M)", "37 °C,0.15 M KCl"],
  ["pKa,Temp (K),Ionic strength (mM)", "310.15,150"],
  ["pKa,temp,ionicStrength", "310.15 K,150 mM"],
  ["pKa (37 °C),note,I (mol/L)", "x,0.15"],
  ["pKa,Assay temperature,Ionic strength (mmol/L)", "37,150"],
  ["pKa,storage temperature,exp. temp,ionic strength (mM KCl)", "4,37,150"],
  ["pKa,temp,Ionic strength (M KCl)", "37,150 mmol/L"],
  ["pKa at 37C,temp,ionic_strength", "RT,0.15"],
])("conditions are read from %s", async (header, cells) => {
  expect(await read(`smiles,${header}\nCN,10.3,${cells}\n`, { conditions: {} })).toMatchObject([
    { pKa: 10.3, temperature: 37, ionicStrength: 0.15 },
  ]);
});

test.each([
  ["logD", "1.5", { property: "logD", pH: undefined }],
  ["LogD7.4", "1.5", { property: "logD", pH: 7.4 }],
  ["logD74", "1.5", { property: "logD", pH: 7.4 }],
  ["exp. log D (pH 2)", "1.5", { property: "logD", pH: 2 }],
  ["logD_6_5,cLogP", "1.5,3", { property: "logD", pH: 6.5 }],
  ["logP,logD,pH", "3,1.5,5", { property: "logD", pH: 5 }],
  ["logD at 2.0", "1.5", { property: "logD", pH: 2 }],
  ["logD (exp) 6.5", "1.5", { property: "logD", pH: 6.5 }],
  ["logD pH,logD", "5,1.5", { property: "logD", pH: 5 }],
  ["logD,pH of buffer", "1.5,5", { property: "logD", pH: 5 }],
  ["logD,Assay pH,pH (stock)", "1.5,5,9", { property: "logD", pH: 5 }],
  ["logD,IC50 qualifier,qualifier", "1.5,>,=", { property: "logD" }],
  ["log_p,pH", "1.5,5", { property: "logP", pH: undefined }],
])("%s holds a logD or a logP", async (header, cells, row) => {
  expect((await readValues([`smiles,${header}\nCN,${cells}\n`], {})).rows).toMatchObject([
    { ...row, value: 1.5 },
  ]);
});

test("a logP beside pKa values is read only when asked for, since it is often calculated", async () => {
  const sdf = sdfRecord("a", { logP: "1" }) + sdfRecord("b", { logP: "2", pKa: "15" });
  expect(await readValues([sdf], {})).toMatchObject({
    rows: [{ isBlank: true }, { pKa: 15 }],
    ignoredColumns: ["logP"],
  });
  expect((await readValues([sdf], { property: "logP" })).rows).toMatchObject([{ value: 1 }, { value: 2 }]);
  await expect(readValues(["smiles,my pKa,logP\nCN,10,1\n"], {})).rejects.toThrow('"my pKa" may hold');
});

test("the pH of a logD is not taken for its value", async () => {
  await expect(readValues(["smiles,logD (shake flask),logD pH\nCN,1.5,5\n"], {})).rejects.toThrow(
    "No column",
  );
});

test.each([
  ["pKa,qualifier", "10,<", {}],
  ["Modifier,logD", ">=,4.5", {}],
  ["LogD7.4,logD relation", "4.5,≥", {}],
  ["Standard Relation,Standard Value", "'>',12", { valueColumn: "Standard Value" }],
])("a bound in the columns %s is no measurement", async (header, cells, options) => {
  expect((await readValues([`smiles,${header}\nCN,${cells}\n`], options)).rows).toMatchObject([
    { problem: expect.stringContaining("only a bound") },
  ]);
});
