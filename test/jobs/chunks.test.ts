import * as fc from "fast-check";
import { drugLike, peptide } from "../../bench/support/molecules.js";
import { inBatches } from "../../src/batch/result-batches.js";
import { learnFieldNames, packChunk, recordsOfChunk, shareOfChunk } from "../../src/jobs/chunks.js";

const fields = fc.array(fc.tuple(fc.constantFrom("", "id", "note"), fc.string()), { maxLength: 4 });
const common = { line: fc.nat(), name: fc.string(), fields };
const record = fc.oneof(
  fc.record({ ...common, structure: fc.string() }),
  fc.record({ ...common, error: fc.string() }),
);

test("records come back from a chunk as they went in, whatever their fields", () =>
  fc.assert(
    fc.property(fc.array(record), (records) => {
      const names = [];
      for (const each of records) learnFieldNames(names, each);
      expect(recordsOfChunk(packChunk(records, names), names)).toEqual(records);
    }),
    { seed: 1 },
  ));

test.each([
  ["drug-sized molecules", drugLike(1)[0], 1, 128],
  ["peptides", peptide(40, 1), 1, 8],
  ["a table of 1,024 columns", "CCO", 1024, 16],
  ["text that is far too long", "C".repeat(100_000), 1, 8],
])("a chunk of %s is sized by its work", async (_, structure, width, size) => {
  const records = Array(200).fill({ line: 1, name: "", structure, fields: Array(width).fill(["", ""]) });
  expect((await inBatches(records, shareOfChunk).next()).value).toHaveLength(size);
});
