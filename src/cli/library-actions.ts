import { pipeline } from "node:stream/promises";
import { libraryCsv } from "../correction/export.js";
import { LibraryEditor } from "../correction/library-editor.js";
import { listAll, listWritten } from "../correction/listing.js";
import { measurementOf } from "../correction/rows.js";
import { BadRowsError, type LeftOut } from "../correction/write-report.js";
import { dataFromDataset, dataFromFile } from "../evaluation/data.js";
import { writeWhole } from "../formats/write-file.js";
import { isPartition } from "../measurements/partition.js";
import type { Services } from "../prediction/services.js";
import { EXIT } from "./exit-codes.js";
import { printMeasurements } from "./library-listing.js";
import { isoDay, printListing } from "./listing.js";
import { type MeasurementFlags, printIgnoredColumns, readingOf } from "./measurement-options.js";
import { printable, problemLine } from "./printable.js";
import { withPredictor } from "./with-predictor.js";

interface Options {
  tenant: string;
}

interface AddOptions extends Options, MeasurementFlags {
  dataset?: string;
  skipBadRows?: true;
}

interface EditOptions extends Options {
  pka?: number;
  value?: number;
  ph?: number;
  fromCharge?: number | "none";
  atomIndex?: number | "none";
  temperature?: number | "none";
  ionicStrength?: number | "none";
  structure?: string;
  name?: string;
}

/** After a larger import, only the rows that are not used or have a note are listed. */
const MAX_ROWS_SHOWN = 200;

/** No worker starts unless the work needs one. */
function asTenant(
  { tenant }: Options,
  work: (services: Services, tenantId: string) => Promise<void>,
): Promise<void> {
  return withPredictor(async (predictor, store) =>
    work({ predictor, store }, await store.tenants.idOf(tenant)),
  );
}

export function list(options: Options): Promise<void> {
  return asTenant(options, async ({ store }, tenantId) => {
    const libraries = await store.libraries.list(tenantId);
    printListing(
      ["name", "measurements", "updated"],
      libraries.map(({ name, size, updatedAt }) => [name, String(size), isoDay(updatedAt)]),
    );
  });
}

export async function add(name: string, file: string | undefined, options: AddOptions): Promise<void> {
  if ((file === undefined) === (options.dataset === undefined))
    throw new Error("Name one file or one --dataset.");
  await asTenant(options, async (services, tenantId) => {
    const data = await (file === undefined
      ? dataFromDataset(services.store.datasets, options.dataset!, readingOf(options).conditions)
      : dataFromFile(file === "-" ? process.stdin : file, readingOf(options)));
    const library = await new LibraryEditor(services, tenantId)
      .import(name, data, options)
      .catch(listBadRows);
    const { added, updated, unchanged, changes, skipped, refused } = library.report;
    const written = await listWritten(services, library);
    const rows = [...written.pKas, ...written.partitions];
    printMeasurements(written, rows.length > MAX_ROWS_SHOWN);
    for (const { measurementId, name, value, previousValue } of changes) {
      if (value !== previousValue)
        console.log(problemLine(`id ${measurementId}`, name, `${previousValue} is now ${value}.`));
    }
    printLeftOut(library.report);
    const unused = rows.filter(({ problem }) => problem !== undefined);
    console.log(`Added ${added} to ${printable(name)}, which now holds ${library.size}. Not used: ${unused.length}.
Updated: ${updated}. Already there: ${unchanged}. Skipped: ${skipped.length}. Refused: ${refused.length}.`);
    if (refused.length > 0) process.exitCode = EXIT.someRecordsFailed;
  });
}

function printLeftOut({ skipped, refused, ignoredColumns }: LeftOut): void {
  printIgnoredColumns(ignoredColumns);
  for (const { position, name, message } of skipped) {
    console.error(problemLine(`line ${position}`, name, `Skipped. ${message}`));
  }
  for (const { position, name, message } of refused) {
    console.error(problemLine(`line ${position}`, name, message));
  }
}

function listBadRows(error: unknown): never {
  if (!(error instanceof BadRowsError)) throw error;
  const { leftOut, good } = error;
  printLeftOut(leftOut);
  const offer = good > 0 ? `, or add the good ones (${good}) with --skip-bad-rows` : "";
  throw new Error(`Nothing was stored. Mend the bad rows (${leftOut.refused.length})${offer}.`);
}

export function show(name: string, options: Options): Promise<void> {
  return asTenant(options, async (services, tenantId) => {
    printMeasurements(await listAll(services, await services.store.libraries.get(tenantId, name)));
  });
}

export function edit(name: string, id: number, options: EditOptions): Promise<void> {
  return asTenant(options, async (services, tenantId) => {
    const { libraries } = services.store;
    const old = measurementOf(await libraries.measurement(await libraries.get(tenantId, name), id));
    const given = (value: number | "none" | undefined, otherwise?: number | null) =>
      value === "none" ? null : (value ?? otherwise);
    const common = {
      name: options.name ?? old.name,
      structure: options.structure ?? old.structure,
      temperature: given(options.temperature, old.temperature),
      ionicStrength: given(options.ionicStrength, old.ionicStrength),
    };
    const property = isPartition(old) ? old.property : "pKa";
    const misplaced = {
      pKa: options.value ?? options.ph,
      logD: options.pka ?? options.fromCharge ?? options.atomIndex,
      logP: options.pka ?? options.fromCharge ?? options.atomIndex ?? options.ph,
    };
    if (misplaced[property] !== undefined)
      throw new Error(`Measurement ${id} is a ${property}, and an option is for another kind.`);
    const edited = isPartition(old)
      ? { ...common, property: old.property, value: options.value ?? old.value, pH: options.ph ?? old.pH }
      : {
          ...common,
          pKa: options.pka ?? old.pKa,
          fromCharge: given(options.fromCharge, old.fromCharge),
          atomIndex: given(options.atomIndex, options.structure === undefined ? old.atomIndex : null),
          kind: old.kind,
        };
    const library = await new LibraryEditor(services, tenantId).update(name, id, edited);
    printMeasurements(await listWritten(services, library));
  });
}

export function remove(name: string, ids: number[], options: Options): Promise<void> {
  return asTenant(options, async ({ store }, tenantId) => {
    const { size } = await store.libraries.remove(tenantId, name, ids);
    console.log(`Removed ${new Set(ids).size} from ${name}, which now holds ${size}.`);
  });
}

export function exportCsv(name: string, options: Options & { output?: string }): Promise<void> {
  return asTenant(options, async (services, tenantId) => {
    const csv = libraryCsv(await listAll(services, await services.store.libraries.get(tenantId, name)));
    await (options.output === undefined
      ? pipeline([csv], process.stdout)
      : writeWhole(options.output, [csv]));
  });
}

export function rename(name: string, newName: string, options: Options): Promise<void> {
  return asTenant(options, async ({ store }, tenantId) => {
    await store.libraries.rename(tenantId, name, newName);
    console.log(`Renamed ${name} to ${newName}.`);
  });
}

export function erase(name: string, options: Options & { yes?: true }): Promise<void> {
  return asTenant(options, async ({ store }, tenantId) => {
    const { size } = await store.libraries.get(tenantId, name);
    if (!options.yes)
      throw new Error(`This deletes ${name} and its measurements (${size}) for good. Add --yes to do it.`);
    await store.libraries.delete(tenantId, name);
    console.log(`Deleted ${name} and its measurements (${size}).`);
  });
}
