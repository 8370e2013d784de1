import { buffer } from "node:stream/consumers";
import { strToU8, zipSync } from "fflate";
import { readXlsx, writeXlsx } from "hucre/xlsx";
import { readMeasurements } from "../../src/formats/measurements/read-measurements.js";
import { readRecords } from "../../src/formats/read-records.js";
import { workbookBytes } from "../../src/formats/xlsx/writer.js";

const read = async (sheets, options = {}) =>
  Array.fromAsync(readRecords([await writeXlsx({ sheets })], options));
const series = (name: string, smiles: string) => ({ name, rows: [["SMILES"], [smiles]] });

test("a table is found under its title, behind a sheet of notes, with its cells as Excel shows them", async () => {
  const rows = [
    ["Series 4: SMILES and data"],
    [],
    [null, "Corporate\nID", "SMILES", "IC50 (µM)", "Made", "Pure"],
    [null, 1042, "CCN ", 0.1 + 0.2, new Date("2024-03-05"), true, "stray"],
    [],
    [null, "007", null],
  ];
  const records = await read([
    { name: "Notes", rows: [["SMILES", "as registered"]] },
    { name: "Data", rows },
  ]);
  expect(records).toMatchObject([
    { line: 4, name: "1042", structure: "CCN" },
    { line: 6, name: "007", error: "The structure cell is empty." },
  ]);
  expect(records[0].fields.slice(3).map(([, value]) => value)).toEqual([
    "0.3",
    "2024-03-05",
    "TRUE",
    "stray",
  ]);
});

test("of several sheets with structures, one must be chosen, unless the others are hidden", async () => {
  const sheets = [series("Acids", "CC(=O)O"), series("Bases", "CCN")];
  await expect(read(sheets)).rejects.toThrow('The sheets "Acids", "Bases" each hold structures');
  await expect(read(sheets, { sheet: "Salts" })).rejects.toThrow('The workbook has: "Acids", "Bases"');
  expect(await read(sheets, { sheet: "bases" })).toMatchObject([{ structure: "CCN" }]);
  expect(await read([{ ...sheets[0], hidden: true }, sheets[1]])).toMatchObject([{ structure: "CCN" }]);
});

test("measurements are read from a workbook", async () => {
  const bytes = await writeXlsx({
    sheets: [
      {
        name: "A",
        rows: [
          ["smiles", "pKa"],
          ["CCN", 10.7],
        ],
      },
    ],
  });
  expect(await Array.fromAsync(readMeasurements([bytes]))).toMatchObject([{ structure: "CCN", pKa: 10.7 }]);
});

test("another archive, and a workbook that unpacks to too much, are refused", async () => {
  const open = (parts) => Array.fromAsync(readRecords([zipSync(parts, { level: 1 })]));
  await expect(open({ "a.smi": strToU8("CCO") })).rejects.toThrow("no .xlsx workbook");
  const parts = { "xl/workbook.xml": strToU8("<a/>"), "xl/sharedStrings.xml": new Uint8Array(50_000_001) };
  await expect(open(parts)).rejects.toThrow("more than 50 MB of text");
});

test("a decimal comma makes a number only in a table that has them", async () => {
  const cell = async (hasDecimalComma) => {
    const bytes = await buffer(workbookBytes(["a"], [[["0,5"]]], hasDecimalComma));
    return (await readXlsx(new Uint8Array(bytes))).sheets[0].rows[1][0];
  };
  expect([await cell(true), await cell(false)]).toEqual([0.5, "0,5"]);
});

test("numbers and dates are written as such, and all other text stays text", async () => {
  const cells = [
    "-4.76",
    "2024-03-05",
    "2024-02-31",
    "007",
    "1E5",
    "123456789012345678",
    "=1+1",
    "a\n<b>\x01",
    "",
  ];
  const bytes = await buffer(
    workbookBytes(
      cells.map(() => "=x"),
      [[cells]],
    ),
  );
  const [{ rows }] = (await readXlsx(new Uint8Array(bytes))).sheets;
  expect(rows[0][0]).toBe("=x");
  expect(rows[1]).toEqual([-4.76, new Date("2024-03-05"), ...cells.slice(2, -1), null]);
});

test("a name keeps its last zero", async () => {
  const header = ["Compound", "example", "IC50", "ID"];
  const bytes = await buffer(workbookBytes(header, [[["3.10", "3.10", "3.10", "42"]]], false, "example"));
  expect((await readXlsx(new Uint8Array(bytes))).sheets[0].rows[1]).toEqual(["3.10", "3.10", 3.1, 42]);
});
