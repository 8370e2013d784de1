import { InputError } from "../input-error.js";
import type { ConnectionTable } from "./table.js";
import { readV2000 } from "./v2000.js";
import { readV3000 } from "./v3000.js";

export const HEADER_LINES = 3;
const VERSIONED_COUNTS = /^[ \d]{6}.*V[23]000\s*$/;
/** The oldest files name no version, and may have no `M  END`. */
const OLD_COUNTS = /^[ \d]{2}\d[ \d]{2}\d[ \d]*\r?\n( {0,5}-?\d{1,5}\.\d{4}){3} /m;

export const isMolblock = (text: string): boolean =>
  /^M {2}END|V[23]000\s*$/m.test(text) || OLD_COUNTS.test(text);

export interface Molfile {
  readonly header: readonly string[];
  readonly table: ConnectionTable;
  readonly is3D: boolean;
}

/** Its index, or -1. Editors add and strip the blank lines above it. */
export function findCountsLine(lines: readonly string[]): number {
  const versioned = lines.findIndex((line) => VERSIONED_COUNTS.test(line));
  return versioned >= 0
    ? versioned
    : lines.findIndex((line, n) => OLD_COUNTS.test(`${line}\n${lines[n + 1]}`));
}

export function readMolfile(molblock: string): Molfile {
  const lines = molblock.split(/\r?\n/);
  const counts = findCountsLine(lines);
  if (counts < 0) throw unreadable("has no line that counts its atoms and bonds");
  const end = lines.findIndex((line, n) => n > counts && line.startsWith("M  END"));
  if (end < 0 && VERSIONED_COUNTS.test(lines[counts])) throw unreadable('has no "M  END" line');
  const body = lines.slice(counts, end < 0 ? undefined : end);
  const isV3000 = body[0].includes("V3000");
  if (!isV3000 && body.length <= Number(body[0].slice(0, 3)) + Number(body[0].slice(3, 6))) {
    throw unreadable("has fewer atoms and bonds than it counts");
  }
  const blocks = (mark: string) =>
    body
      .filter((line) => line.startsWith(`M  V30 ${mark} `))
      .map((line) => line.slice(8 + mark.length).trim())
      .sort()
      .join();
  if (blocks("BEGIN") !== blocks("END")) throw unreadable("has a block that begins and does not end");
  if (hasNegativeGroup(body)) throw unreadable("gives an S-group a negative number");
  const table = isV3000 ? readV3000(body) : readV2000(body);
  const unplaced = table.atoms.findIndex(
    ({ position }) => position.length < 3 || position.some(Number.isNaN),
  );
  if (unplaced >= 0) throw unreadable(`gives atom ${unplaced} coordinates that are not numbers`);
  const loose = table.bonds.findIndex(({ atoms: [first, second] }) => !first || !second || first === second);
  if (loose >= 0) throw unreadable(`has a bond, number ${loose + 1}, that does not join two of its atoms`);
  const header = ["", "", "", ...lines.slice(0, counts)].slice(-HEADER_LINES);
  const is3D = header[1].slice(20, 22) === "3D" || table.atoms.some(({ position }) => position[2] !== 0);
  return { header, table, is3D };
}

/** RDKit does not refuse these, but throws from inside, which costs a worker its life. */
function hasNegativeGroup(body: readonly string[]): boolean {
  const entries = body.filter((line) => /^M {2}(STY|SST|SLB|SCN|SBT|SPL|SDS)/.test(line));
  const v3000 = /BEGIN SGROUP(.*)END SGROUP/s.exec(body.join("\n"))?.[1] ?? "";
  return (
    entries.some((line) => /-\d/.test(line)) ||
    /^M {2}V30 +(-\d+ +[A-Z]{3} |\d+ +[A-Z]{3} +-\d)| (PARENT|COMPNO)=-\d/m.test(v3000)
  );
}

export const writeMolfile = ({ header, table }: Molfile): string =>
  [...header, ...table.write(), "M  END", ""].join("\n");

const unreadable = (fault: string) =>
  new InputError("INVALID_STRUCTURE", `The structure could not be read: the molblock ${fault}.`);
