import { lossInMol2 } from "../../formats/mol2/losses.js";
import type { OutputFormat, RecordResult } from "../results.js";

/** Fails each result that the format would turn into another compound. */
export async function* fitFor<Values>(
  format: OutputFormat,
  batches: AsyncIterable<RecordResult<Values>[]>,
): AsyncGenerator<RecordResult<Values>[]> {
  for await (const results of batches) yield format === "mol2" ? results.map(fitForMol2) : results;
}

function fitForMol2<Values>(result: RecordResult<Values>): RecordResult<Values> {
  const { line, name, fields, structure = "" } = result;
  const message = result.error ? undefined : lossInMol2(structure);
  return message ? { line, name, fields, structure, error: { code: "UNWRITABLE_RECORD", message } } : result;
}
