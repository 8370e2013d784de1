import { existsSync, statSync } from "node:fs";
import { constants } from "node:os";
import { quote } from "../formats/columns.js";
import { LIKE_SMILES } from "../formats/smiles/likeness.js";
import { holdsInchi, NOT_INCHI, NOT_NAMES } from "../formats/unsupported.js";
import { LOCAL_TENANT } from "../store/tenant-ids.js";
import { type Conversion, convert } from "../batch/convert-file.js";
import type { RecordResult } from "../batch/results.js";
import { openSource } from "../batch/prediction-source.js";
import { workersForFiles } from "../workers/pool.js";
import { EXIT } from "./exit-codes.js";
import type { FileCommandOptions } from "./file-command.js";
import { problemLine } from "./printable.js";
import { withOptionalCache } from "./with-predictor.js";

/** Some 8,000 SMILES. */
const LARGE_FILE_BYTES = 500_000;

function inputOf(args: string[], options: FileCommandOptions): Pick<Conversion<unknown>, "input" | "read"> {
  const isFile = (arg: string) => arg === "-" || existsSync(arg);
  if (args.length === 1 && isFile(args[0])) {
    return {
      input: args[0] === "-" ? process.stdin : args[0],
      read: { ...options, format: options.inputFormat },
    };
  }
  const other = args.find((arg) => !LIKE_SMILES.test(arg.trim().split(/\s/)[0]));
  if (other === undefined) return { input: [args.join("\n")], read: { format: "smi" } };
  const advice = holdsInchi(other) ? ` ${NOT_INCHI}` : /[./]/.test(other) ? "" : ` ${NOT_NAMES}`;
  throw new Error(
    isFile(other)
      ? "Name one file, or any number of SMILES. To name the output, use -o."
      : `${quote(other)} is not a file that exists, and is not SMILES.${advice}`,
  );
}

/** Runs `predict` or `protonate`, and names each failed record on standard error. */
export async function runFile<Values>(
  args: string[],
  options: FileCommandOptions,
  job: Pick<Conversion<Values>, "report" | "display">,
): Promise<void> {
  const input = inputOf(args, options);
  const output = options.output === undefined || options.output === "-" ? process.stdout : options.output;
  // Results that scroll past on the terminal are their own sign of progress.
  const isWatched = process.stderr.isTTY && !(output === process.stdout && process.stdout.isTTY);
  const progress = isWatched ? new (await import("./progress.js")).Progress() : undefined;
  let [records, failed] = [0, 0];

  const onBatch = (results: readonly RecordResult<Values>[]) => {
    records += results.length;
    for (const { line, name, error } of results) {
      if (!error) continue;
      failed++;
      const text = problemLine(`line ${line}`, name, error.message);
      if (progress) progress.print(text);
      else if (!job.display) console.error(text);
    }
    progress?.advance(results.length);
  };

  // Exiting, unlike dying, removes the part of the output that has been written.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  try {
    await withOptionalCache(
      async (services) => {
        const source = await openSource(services, LOCAL_TENANT, options.library);
        await convert(source, {
          ...job,
          ...input,
          output,
          format: options.format,
          failedOutput: options.failed,
          onBatch,
          onTotal: progress?.start.bind(progress),
        });
      },
      {
        ...workersForFiles(
          options.workers,
          typeof input.input === "string" && statSync(input.input).size > LARGE_FILE_BYTES,
        ),
        usesCache: options.cache,
        usesLibrary: options.library !== undefined,
        warn: (text) => (progress ? progress.print(text) : console.error(text)),
      },
    );
  } catch (error) {
    // The reader has seen enough, as `head` does.
    if ((error as NodeJS.ErrnoException).code === "EPIPE") return;
    throw error;
  } finally {
    // A pipe that is still open would keep the process alive.
    if (input.input === process.stdin) process.stdin.destroy();
    progress?.stop();
  }
  if (records === 0) console.error("The input has no records.");
  if (failed > 0) {
    console.error(`${failed} of ${records} records failed.`);
    process.exitCode = EXIT.someRecordsFailed;
  }
}
