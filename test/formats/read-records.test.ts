import { gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { openRecords, readRecords } from "../../src/formats/read-records.js";
import { MAX_RECORD_LENGTH, TOO_LONG } from "../../src/formats/record.js";
import { collect, methanol, sdfRecord } from "./support.js";

const read = (content: string | Buffer, options = {}) =>
  collect(readRecords([Buffer.from(content)], options));
const brief = async (content: string | Buffer, options = {}) =>
  (await read(content, options)).map((record) => [record.name, record.error ?? record.structure]);

describe("tables", () => {
  const clean = "name,smiles,note\nethanol,CCO,a\nphenol,Oc1ccccc1,b\n";
  const expected = [
    ["ethanol", "CCO"],
    ["phenol", "Oc1ccccc1"],
  ];

  test("a record has its line, name, structure and every column in order, repeated names included", async () => {
    expect(await read("x,SMILES,x,ID\n1,CCO,2,E-1\n")).toEqual([
      {
        line: 2,
        name: "E-1",
        structure: "CCO",
        fields: [
          ["x", "1"],
          ["SMILES", "CCO"],
          ["x", "2"],
          ["ID", "E-1"],
        ],
      },
    ]);
  });

  test.each([
    ["a byte-order mark", `\uFEFF${clean}`],
    ["UTF-16", Buffer.from(`\uFEFF${clean}`, "utf16le")],
    ["gzip", gzipSync(clean)],
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["CR", clean.replaceAll("\n", "\r")],
    ["semicolons", clean.replaceAll(",", ";")],
    ["tabs", clean.replaceAll(",", "\t")],
    ["spaces after commas", clean.replaceAll(",", ", ")],
    ["a title that mentions SMILES", `Our SMILES,,\nSMILES, checked\n\n${clean}`],
    ["empty rows", clean.replaceAll("\n", "\n,,\n\n")],
    ["another column name", clean.replace("smiles", "Canonical_SMILES")],
    ["a repeated header", clean.replace("phenol", "name,smiles,note\nphenol")],
    ["no last line break", clean.trimEnd()],
  ])("%s changes nothing", async (_, content) => {
    expect(await brief(content, { fileName: "in.csv" })).toEqual(expected);
    expect(await brief(content)).toEqual(expected);
  });

  test("the layout is known before the first record, so that a writer can repeat it", async () => {
    const { format, header } = await openRecords([`Title\n${clean.replaceAll(",", ";")}`]);
    expect({ format, header }).toEqual({
      format: "csv",
      header: { line: 2, delimiter: ";", columns: ["name", "smiles", "note"], structureColumn: 1 },
    });
  });

  test("a bad row fails alone, with its line", async () => {
    const rows = [
      '"open,CC,a',
      "ok,CCC,b",
      "long,CC,4,5",
      "empty,,c",
      `huge,${"C".repeat(MAX_RECORD_LENGTH)},d`,
      '"last",CO,5" tube',
    ];
    const records = await read(`name,smiles,note\n${rows.join("\n")}`);
    expect(records.map((record) => [record.line, record.error ?? record.structure])).toEqual([
      [2, "A quoted cell is never closed."],
      [3, "CCC"],
      [4, 'The row has 4 cells but the header has 3. Put quotes around a cell that holds ",".'],
      [5, "The structure cell is empty."],
      [6, TOO_LONG],
      [7, "CO"],
    ]);
  });

  test("a cell may hold a molblock", async () => {
    const csv = stringify([
      ["structure", "name"],
      [methanol(""), "m"],
      ["CC", "e"],
    ]);
    expect(await read(csv)).toMatchObject([
      { line: 2, structure: methanol("") },
      { line: 11, structure: "CC" },
    ]);
  });

  test("an unusual structure column is asked for, and can be named", async () => {
    const csv = "id,drawing\n1,CCO\n";
    await expect(read(csv)).rejects.toThrow(/No header row names a structure column.*"id,drawing"/);
    expect(await brief(csv, { structureColumn: "Drawing" })).toEqual([["1", "CCO"]]);
  });

  test("text in another encoding is refused until the encoding is named", async () => {
    const latin = Buffer.from("name,smiles\néthanol,CCO\n", "latin1");
    expect((await read(latin))[0].error).toMatch(/not valid UTF-8/);
    expect(await brief(latin, { encoding: "windows-1252" })).toEqual([["éthanol", "CCO"]]);
  });

  test("any cells come back as they were written, however the bytes are cut into chunks", async () => {
    const cell = fc.string({ unit: fc.constantFrom("a", "é", " ", ",", ";", '"', "\n", "\t") });
    const rows = fc.array(fc.tuple(fc.constant("CCO"), cell, cell), { maxLength: 70 });
    await fc.assert(
      fc.asyncProperty(
        rows,
        fc.constantFrom(",", ";", "\t"),
        fc.integer({ min: 1, max: 40 }),
        async (written, delimiter, size) => {
          const bytes = Buffer.from(
            stringify([["smiles", "a", "b"], ...written], {
              delimiter,
              record_delimiter: "windows",
              quoted_match: /\n/,
            }),
          );
          const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
            bytes.subarray(i * size, (i + 1) * size),
          );
          const records = await collect(readRecords(chunks));
          expect(records.map(({ fields }) => fields.map(([, value]) => value))).toEqual(written);
        },
      ),
      { seed: 1, numRuns: 60 },
    );
  });
});

describe("SMILES files", () => {
  test("a name is the rest of the line; comments and blank lines are skipped", async () => {
    expect(
      await brief("# list\nCC(=O)O acetic acid, glacial\n\nCCO\tE1\t0.5\nC[C@H](N)O |&1:1| rac\nC"),
    ).toEqual([
      ["acetic acid, glacial", "CC(=O)O"],
      ["E1", "CCO"],
      ["rac", "C[C@H](N)O |&1:1|"],
      ["", "C"],
    ]);
  });

  test("a header row names the columns and is not a molecule", async () => {
    expect(await brief("SMILES Name\nCC(=O)O acetic acid\n", { fileName: "a.smi" })).toEqual([
      ["acetic acid", "CC(=O)O"],
    ]);
  });

  test.each(["a.smi", undefined])(
    "a name that looks like a column is still a name (file name %s)",
    async (fileName) => {
      expect(await brief("CCO\tsmiles_1\nCCN\tsmiles_2\nCC\tstructure\n", { fileName })).toEqual([
        ["smiles_1", "CCO"],
        ["smiles_2", "CCN"],
        ["structure", "CC"],
      ]);
    },
  );
});

describe("SD files", () => {
  const clean = sdfRecord("first", { group: ">NH", note: "two\nlines", empty: "" }) + sdfRecord("");

  test("a record keeps its molblock exactly, and its tags in order", async () => {
    expect(await read(clean)).toEqual([
      {
        line: 1,
        name: "first",
        structure: methanol("first"),
        fields: [
          ["group", ">NH"],
          ["note", "two\nlines"],
          ["empty", ""],
        ],
      },
      { line: 20, name: "", structure: methanol(""), fields: [] },
    ]);
  });

  test.each([
    ["CRLF", clean.replaceAll("\n", "\r\n")],
    ["no last $$$$", clean.slice(0, -5)],
    ["blank lines between records", clean.replaceAll("$$$$\n", () => "$$$$\n\n\n")],
    ["a stripped blank title", clean.replace("$$$$\n\n", () => "$$$$\n")],
    ["gzip", gzipSync(clean)],
  ])("%s changes nothing", async (_, content) => {
    expect(await brief(content)).toEqual(await brief(clean));
  });

  test("V3000 is recognised by its content, and a title may hold a quote", async () => {
    const molblock =
      '2" tube\n\n\n  0  0  0     0  0            999 V3000\nM  V30 BEGIN CTAB\nM  V30 END CTAB\nM  END\n';
    expect(await brief(molblock)).toEqual([['2" tube', molblock]]);
  });

  test("a cut, doubled or huge record fails alone", async () => {
    const records = [
      sdfRecord("cut").replace("M  END\n", ""),
      methanol("doubled") + sdfRecord("hidden"),
      sdfRecord("huge", { blob: "x".repeat(MAX_RECORD_LENGTH) }),
      sdfRecord("good"),
    ];
    expect(await brief(records.join(""))).toEqual([
      ["cut", 'The record has no "M  END" line; it may be cut short.'],
      ["doubled", 'The record holds several structures with no "$$$$" line between them.'],
      ["huge", TOO_LONG],
      ["good", methanol("good")],
    ]);
  });
});

describe("whole files", () => {
  test("an empty file has no records", async () => {
    expect(await read("")).toEqual([]);
  });

  test("a missing file, a cut archive and a spreadsheet each say what is wrong", async () => {
    await expect(collect(readRecords("no-such-file.csv"))).rejects.toThrow(
      /Cannot read no-such-file.csv: ENOENT/,
    );
    await expect(read(gzipSync("CCO\n".repeat(100)).subarray(0, 20))).rejects.toThrow(
      /unexpected end of file/,
    );
    await expect(read("PK\x03\x04\0\0")).rejects.toThrow(/not a text file/);
    expect(await read("smiles,name\nCCN,a\0b\nCCO,c\n")).toHaveLength(2);
  });

  test("records arrive before the input ends, and leaving the loop closes it", async () => {
    let close: (value: string) => void;
    const closed = new Promise((resolve) => (close = resolve));
    function* endless() {
      try {
        for (;;) yield "CCO\n".repeat(100);
      } finally {
        close("closed");
      }
    }
    for await (const record of readRecords(endless())) if (record.line === 1000) break;
    expect(await closed).toBe("closed");
  });
});
