import { openSource } from "../batch/prediction-source.js";
import type { FormChoices } from "../batch/reports/form-choice.js";
import { formReport } from "../batch/reports/form-report.js";
import { resultBatches } from "../batch/result-batches.js";
import type { OutputFormat } from "../batch/results.js";
import { fitFor } from "../batch/writers/fit-for-format.js";
import { checkHoldsHydrogens, formatResults, needsOf } from "../batch/writers/write-results.js";
import type { FileRecord } from "../formats/record.js";
import type { Services } from "../prediction/services.js";
import type { Store } from "../store/index.js";
import type { StoredJob } from "../store/jobs.js";
import { settingsOf } from "./job.js";
import { copiedLibrary } from "./library-copy.js";
import { storedResults } from "./results.js";

/**
 * The file that `protonate` would write from an ended job's input. The job has left its molecules in the cache,
 * so the forms are worked out as they are sent, and any can be asked for. Rejects before the first byte if the
 * choices are wrong.
 */
export async function formFile(
  services: Services,
  tenantId: string,
  job: StoredJob,
  format: OutputFormat,
  choices: FormChoices & { readonly pH?: number },
): Promise<AsyncGenerator<string | Uint8Array>> {
  const { columns, libraryVersion, ...asked } = settingsOf(job);
  const report = formReport({ ...asked, ...choices, ...needsOf(format, columns.format) });
  checkHoldsHydrogens(report, format);
  const copy = libraryVersion && copiedLibrary(services, tenantId, job.id, libraryVersion);
  const source = await openSource(services, tenantId, copy ?? asked.library);
  const batches = resultBatches(recordsOf(services.store, job), report, source);
  return formatResults(fitFor(format, batches), report, format, columns);
}

async function* recordsOf(store: Store, job: StoredJob): AsyncGenerator<FileRecord> {
  for await (const results of storedResults(store, job)) {
    for (const { line, name, fields, structure, text, error } of results) {
      yield structure === undefined
        ? { line, name, fields: [...fields], text, error: error!.message }
        : { line, name, fields: [...fields], structure };
    }
  }
}
