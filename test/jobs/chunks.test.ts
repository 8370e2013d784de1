import fc from "fast-check";
import { learnFieldNames, packChunk, recordsOfChunk } from "../../src/jobs/chunks.js";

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
