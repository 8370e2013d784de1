import { setImmediate as nextTurn } from "node:timers/promises";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { dataFromFile, type FileOptions } from "../evaluation/data.js";
import type { EvaluationData } from "../evaluation/evaluate.js";
import { FileError } from "../formats/record.js";
import { RequestError } from "../errors.js";
import type { MeasurementFileInput } from "../schema/measurement.js";

/** Room for 10,000 molblocks with their tags. The limit on a request's size does not see inside gzip. */
const MAX_UNPACKED_BYTES = 64 * 2 ** 20;
/** The reader works through one piece before the server answers anyone else. */
const PIECE_BYTES = 2 ** 16;

const isGzip = (bytes: Buffer): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

async function unpack(base64: string): Promise<Buffer> {
  if (!/^[\w+/=\s-]*$/.test(base64)) throw new FileError("The file must be sent as base64.");
  const sent = Buffer.from(base64, "base64");
  if (!isGzip(sent)) return sent;
  const bytes = await promisify(gunzip)(sent, { maxOutputLength: MAX_UNPACKED_BYTES }).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code !== "ERR_BUFFER_TOO_LARGE")
        throw new FileError(`The gzip file is damaged: ${error.message}.`);
      const message = `The file unpacks to more than ${MAX_UNPACKED_BYTES} bytes. The command line takes larger files.`;
      throw new RequestError("LIMIT_EXCEEDED", message, { limit: MAX_UNPACKED_BYTES });
    },
  );
  if (isGzip(bytes)) throw new FileError("The file was gzipped twice.");
  return bytes;
}

async function* inPieces(bytes: Buffer): AsyncGenerator<Buffer> {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    yield bytes.subarray(start, start + PIECE_BYTES);
    await nextTurn();
  }
}

export async function dataFromUpload(
  file: MeasurementFileInput,
  options: FileOptions,
): Promise<EvaluationData> {
  try {
    const named = {
      fileName: file.name ?? undefined,
      property: file.property ?? options.property,
      valueColumn: file.valueColumn ?? undefined,
      structureColumn: file.structureColumn ?? undefined,
      nameColumn: file.nameColumn ?? undefined,
      sheet: file.sheet ?? undefined,
      conditions: {
        temperature: file.temperature ?? undefined,
        ionicStrength: file.ionicStrength ?? undefined,
      },
    };
    return await dataFromFile(inPieces(await unpack(file.base64)), { ...options, ...named });
  } catch (error) {
    throw error instanceof FileError ? new RequestError("BAD_USER_INPUT", error.message) : error;
  }
}
