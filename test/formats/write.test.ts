import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import * as fc from "fast-check";
import { namedFields } from "../../src/formats/column-survey.js";
import { readRecords } from "../../src/formats/read-records.js";
import { writeWhole } from "../../src/formats/write-file.js";
import { sdfRecord } from "../../src/formats/sdf/writer.js";
import { asText, tableText } from "../../src/formats/delimited/writer.js";
import { temporaryFolder } from "../support/databases.js";
import { methanol } from "./support.js";

const SEEDED = { seed: 20270104, numRuns: 200 };
const awkwardText = fc.string({ unit: fc.constantFrom(...'a1 ,;"\t\n\r=-', "$$$$", "M  END", ">  <x>") });

test.each(["=1+1", "@SUM(A1)", "+cmd|x", "-2+3", " =A1", "\t=A1", "＝1", "-1; =A1"])(
  "%j is written as text",
  (cell) => {
    expect(asText(cell)).toBe(`'${cell}`);
  },
);

test.each(["-1.5", "-1,5", "+2", "-1e-3", "-1; -2", "-", "C=C", "[O-]C", "(-)-menthol"])(
  "%j is left alone",
  (cell) => {
    expect(asText(cell)).toBe(cell);
  },
);

test("any cells come back from a table", async () => {
  const rows = fc.array(fc.array(awkwardText, { minLength: 2, maxLength: 2 }));
  await fc.assert(
    fc.property(rows, fc.constantFrom("csv", "tsv"), (cells, format) => {
      const read = parse(tableText(cells, format), { delimiter: format === "csv" ? "," : "\t" });
      expect(read).toEqual(cells.map((row) => row.map(asText)));
    }),
    SEEDED,
  );
});

test("no title, tag or value can end an SDF record or add a tag", async () => {
  await fc.assert(
    fc.property(awkwardText, awkwardText, async (title, value) => {
      const text = sdfRecord(
        methanol(),
        [
          ["note", value],
          ["last", "1"],
        ],
        title,
      );
      const records = await Array.fromAsync(readRecords([text + text], { format: "sdf" }));
      const words = (of) => of.split(/\s+/).filter(Boolean);
      expect(
        records.map(({ error, fields }) => [error, fields.map(([name, own]) => [name, words(own)])]),
      ).toEqual(
        Array(2).fill([
          undefined,
          [
            ["note", words(value)],
            ["last", ["1"]],
          ],
        ]),
      );
    }),
    SEEDED,
  );
});

test("repeated and unnamed fields are all kept, and padding is not", () => {
  const fields = [
    ["a", "1"],
    ["a", "2"],
    ["a (2)", "3"],
    ["", "4"],
    ["", ""],
  ];
  expect(Object.fromEntries(namedFields(fields))).toEqual({
    a: "1",
    "a (2)": "2",
    "a (2) (2)": "3",
    "column 4": "4",
  });
});

describe("a file that is written whole", () => {
  test("keeps the old one, and leaves nothing else, when its source fails", async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, "out.csv"), "old");
    async function* failing() {
      yield "new";
      throw new Error("Cut short.");
    }
    await expect(writeWhole(join(folder, "out.csv"), failing())).rejects.toThrow("Cut short.");
    expect([readdirSync(folder), readFileSync(join(folder, "out.csv"), "utf8")]).toEqual([
      ["out.csv"],
      "old",
    ]);
  });

  test("goes through a link, stays private, and is gzipped if its name says so", async () => {
    const [real, link] = ["real", "link.gz"].map((name) => join(temporaryFolder(), name));
    writeFileSync(real, "");
    chmodSync(real, 0o600);
    symlinkSync(real, link);
    await writeWhole(link, ["a", "b"]);
    expect([String(gunzipSync(readFileSync(real))), statSync(real).mode & 0o777]).toEqual(["ab", 0o600]);
  });
});
