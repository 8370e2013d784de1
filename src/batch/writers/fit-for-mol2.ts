import { lossInMol2 } from "../../formats/mol2/losses.js";
import type { RecordResult } from "../results.js";

/** Fails each result that would be written as another compound. */
export function fitForMol2<Values>(results: RecordResult<Values>[]): RecordResult<Values>[] {
  return results.map((result) => {
    const { line, name, fields, structure = "" } = result;
    const message = result.error ? undefined : lossInMol2(structure);
    return message
      ? { line, name, fields, structure, error: { code: "UNWRITABLE_RECORD", message } }
      : result;
  });
}
