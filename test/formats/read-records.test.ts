import { gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import * as fc from "fast-check";
import { openRecords, readRecords } from "../../src/formats/read-records.js";
import { MAX_RECORD_LENGTH, TOO_LONG } from "../../src/formats/record.js";
import { methanol, sdfRecord } from "./support.js";

const read = (content: string | Buffer, options = {}) =>
  Array.fromAsync(readRecords([Buffer.from(content)], options));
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

  test("Excel's windows-1252 is read, wherever its first such letter is", async () => {
    const rows = `name,smiles,note\n${"a,CCO,b\n".repeat(300)}`;
    const chunks = [rows, "\x92éthanol\x92,CCO,4 °", "C\n"].map((text) => Buffer.from(text, "latin1"));
    const last = (await Array.fromAsync(readRecords(chunks))).at(-1);
    expect(last.fields.map(([, value]) => value)).toEqual(["’éthanol’", "CCO", "4 °C"]);
    const [first] = await read(Buffer.from("smiles,IC50 (µM)\nCCO,1\n", "latin1"));
    expect(first.fields[1]).toEqual(["IC50 (µM)", "1"]);
  });

  test("another encoding can be named, and a replacement character is ordinary text", async () => {
    const russian = Buffer.from("name,smiles\n\xf1\xef\xe8\xf0\xf2,CCO\n", "latin1");
    expect(await brief(russian, { encoding: "windows-1251" })).toEqual([["спирт", "CCO"]]);
    await expect(read(russian, { encoding: "latin-99" })).rejects.toThrow('no encoding "latin-99"');
    expect(await brief("name,smiles\n1\uFFFD000,CCO\n")).toEqual([["1\uFFFD000", "CCO"]]);
  });

  test("a header cell may hold a line break", async () => {
    const csv = 'Title\n"Compound\nNo.","IC50\n(µM)","Canonical\nSMILES"\nA-1,4,CCO\n';
    expect(await read(csv)).toMatchObject([{ line: 6, name: "A-1", structure: "CCO" }]);
    expect(await brief(csv, { nameColumn: "ic50 (µM)" })).toEqual([["4", "CCO"]]);
  });

  test.each(["Corporate ID", "Compound No.", "Cmpd #", "Reg. Number", "zinc_id", "IDNUMBER"])(
    "%s names a record, as Assay ID does not",
    async (column) => {
      expect(await brief(`Assay ID,${column},smiles\n7,A-1,CCO\n`)).toEqual([["A-1", "CCO"]]);
    },
  );

  test("the name can be chosen, from a column or a tag that exists", async () => {
    expect(await brief(clean, { nameColumn: "NOTE" })).toEqual([
      ["a", "CCO"],
      ["b", "Oc1ccccc1"],
    ]);
    expect(await read(sdfRecord("title", { lot: "7" }), { nameColumn: "lot" })).toMatchObject([
      { name: "7" },
    ]);
    await expect(read(clean, { nameColumn: "lot" })).rejects.toThrow(/named "lot". The file has: "name"/);
  });

  test.each([
    ["CCN,ethylamine\nCCN(C)C,N,N-dimethylethylamine\n", "a.csv"],
    ["# amines\nCCN,ethylamine\nCCN(C)C,N,N-dimethylethylamine\n", "a.smi"],
    ['CCN;ethylamine;1\nCCN(C)C;"N,N-dimethylethylamine";2\n', undefined],
    ["ethylamine\tCCN\nN,N-dimethylethylamine\tCCN(C)C\n", undefined],
  ])("%j needs no header", async (content, fileName) => {
    expect(await brief(content, { fileName })).toEqual([
      ["ethylamine", "CCN"],
      ["N,N-dimethylethylamine", "CCN(C)C"],
    ]);
  });

  test("a row that is too wide keeps its cells, and is not the header for mentioning SMILES", async () => {
    const records = await read("name,smiles,note\nA,CCO,\nB,CCN,\nC,CCCN,old batch, check SMILES\nD,CO,\n");
    expect(records.map(({ name, error }) => [name, !error])).toEqual([
      ["A", true],
      ["B", true],
      ["C", false],
      ["D", true],
    ]);
    expect(records[2].fields[2]).toEqual(["note", "old batch, check SMILES"]);
  });

  test("ditto marks are cells", async () => {
    const records = await read('name\tsmiles\tnote\tlot\na\tCCN\t"\t1\nb\tCCO\t"\t2\nc\tCO\t"\t"\n');
    expect(records.map(({ error, fields }) => error ?? fields[2][1] + fields[3][1])).toEqual([
      '"1',
      '"2',
      '""',
    ]);
  });

  test("every row gives one record or one report, whatever its notes say", async () => {
    const note = fc.constantFrom(
      "",
      "dry",
      '"',
      '5" tube',
      '"as is',
      'cut"',
      "check SMILES",
      "smiles",
      "a, SMILES, b",
      "a;b\tc",
      "No",
      "CO",
    );
    const row = fc.tuple(fc.constantFrom("CCO", "c1ccccc1", "C1CC", "[Na+].[Cl-]"), note, note);
    await fc.assert(
      fc.property(
        fc.array(row, { minLength: 1, maxLength: 12 }),
        fc.constantFrom(",", ";", "\t"),
        fc.constantFrom("", "Our SMILES\n", "SMILES, checked\n\n"),
        async (rows, delimiter, title) => {
          const lines = [["id", "smiles", "note", "more"], ...rows.map((cells, n) => [`row${n}`, ...cells])];
          const records = await read(title + lines.map((cells) => cells.join(delimiter)).join("\n"));
          expect(
            records.map(({ name, error, structure }, n) => [name, error ? rows[n][0] : structure]),
          ).toEqual(rows.map(([smiles], n) => [`row${n}`, smiles]));
        },
      ),
      { seed: 1, numRuns: 200 },
    );
  });

  test("any cells come back as they were written, however the bytes are cut into chunks", async () => {
    const cell = fc.string({ unit: fc.constantFrom("a", "é", " ", ",", ";", '"', "\n", "\t") });
    const rows = fc.array(fc.tuple(fc.constant("CCO"), cell, cell), { maxLength: 70 });
    await fc.assert(
      fc.property(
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
          const records = await Array.fromAsync(readRecords(chunks));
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

  test.each(["SMILES Name", "smiles\tname"])("CXSMILES stays whole under the header %j", async (header) => {
    expect(await brief(`${header}\nC[C@H](N)[C@H](C)O |&1:1,3| rac 1\n`)).toEqual([
      ["rac 1", "C[C@H](N)[C@H](C)O |&1:1,3|"],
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

  test("the oldest molfiles have two counts, and perhaps no M  END", async () => {
    const old = methanol().replace(/ {2}0 {2}0.*V2000/, "");
    expect(await brief(old)).toEqual([["methanol", old]]);
    expect(await read(old.replace("M  END", "> <lot>\n7\n"))).toMatchObject([
      { structure: old, fields: [["lot", "7"]] },
    ]);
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
    await expect(Array.fromAsync(readRecords("no-such-file.csv"))).rejects.toThrow(
      /Cannot read no-such-file.csv: ENOENT/,
    );
    await expect(read(gzipSync("CCO\n".repeat(100)).subarray(0, 20))).rejects.toThrow(
      /unexpected end of file/,
    );
    await expect(read("PK\x03\x04\0\0")).rejects.toThrow(/workbook is damaged/);
    await expect(read("\xd0\xcf\x11\xe0\0\0")).rejects.toThrow(/not a text file/);
    expect(await read("smiles,name\nCCN,a\0b\nCCO,c\n")).toHaveLength(2);
  });

  test.each([
    ["COMPND    x\nHETATM    1  C1  UNL     1       1.014  -0.163  -0.146\nEND\n", /PDB file.*bond orders/],
    ["REMARK\nROOT\nATOM      1  C   UNL     1\nENDROOT\n", /PDBQT file/],
    ["{\n s_m_m2io_version\n :::\n 2.0.0\n}\nf_m_ct {\n s_m_title\n", /Maestro file/],
    ['<datawarrior-fileinfo>\n<version="3.3">\nStructure\tSmiles\n', /DataWarrior file/],
    ["VjCD0100\x04\x03\0\0", /ChemDraw file/],
    ['<?xml version="1.0"?>\n<CDXML\n>', /ChemDraw file/],
    ["2\n\nC 0.0 0.0 0.0\nO 1.4 0.0 0.0\n", /XYZ file/],
    [`$RXN\n\n\n\n  1  0\n$MOL\n${methanol()}`, /reaction file/],
    ["InChI=1S/C2H6O/c1-2-3/h3H,2H2,1H3\n", /InChI.*Send SMILES/],
    ['id,inchi\n1,"InChI=1S/CH4/h1H4"\n', /InChI.*Send SMILES/],
    ["id,structure\n1,LFQSCWFLJHTTHZ-UHFFFAOYSA-N\n", /InChI.*Send SMILES/],
    ["aspirin\nCaffeine\nacetic acid\n50-78-2\nCHEMBL25\n", /not looked up by name/],
    ["name,pKa\naspirin,3.5\n", /not looked up by name/],
  ])("%j gets one refusal", async (content, cause) => {
    await expect(read(content)).rejects.toThrow(cause);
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

test("a list that has its names first is told so", async () => {
  await expect(read("acetic acid CC(=O)O\nethylamine CCN\n")).rejects.toThrow("Put the SMILES first");
  await expect(read("vitamin C\naspirin\n")).rejects.toThrow("holds no SMILES");
});
