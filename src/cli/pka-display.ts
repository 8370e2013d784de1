import { hasMolblock } from "../formats/record.js";
import { describeStep } from "../measurements/measurement.js";
import { fixed, noteCells } from "../batch/reports/report.js";
import type { PHValues, PKaValues, RecordResult } from "../batch/results.js";
import { printable } from "./printable.js";

const row = (value: string, kind: string, step: string, atom: string, group: string): string =>
  `  ${value.padStart(12)}  ${kind.padEnd(4)}  ${step.padEnd(9)}  ${atom.padStart(4)}  ${group}`;

function linesAtPH({ pH, dominantForm, netCharge, fractionUncharged, logD, solubility }: PHValues): string[] {
  const form = `${fixed(100 * dominantForm.fraction, 1)}% ${dominantForm.smiles}`;
  const uncharged =
    fractionUncharged > 0 && fractionUncharged < 0.001 ? "under 0.1" : fixed(100 * fractionUncharged, 1);
  return [
    `  At pH ${pH}: ${form}, net charge ${fixed(netCharge)}, ${uncharged}% uncharged`,
    `    logD ${fixed(logD.value)} ± ${fixed(logD.uncertainty)}`,
    solubility
      ? `    log S ${fixed(solubility.value)}${solubility.isAtCeiling ? " (the salt's ceiling)" : ""}`
      : "",
  ];
}

function linesOf(result: RecordResult<PKaValues>): string[] {
  if (result.error) return [`line ${result.line}  ${result.name}`, `  Error: ${result.error.message}`];
  const { name, structure = "", pKas, isoelectricPoint } = result;
  const values = pKas.map(({ value, uncertainty, kind, fromCharge, atomIndex, group, isComplex }) =>
    row(
      `${fixed(value)} ± ${fixed(uncertainty)}`,
      kind,
      describeStep(fromCharge),
      String(atomIndex),
      isComplex ? `${group} (several microstates)` : group,
    ),
  );
  const [removed, warnings] = noteCells(result);
  return [
    `${name}  ${hasMolblock(structure) ? result.smiles : structure}`.trim(),
    ...(values.length > 0
      ? [row("pKa".padEnd(11), "kind", "charge", "atom", "group"), ...values]
      : ["  No pKa from 0 to 14."]),
    `  At ${result.temperature} °C and an ionic strength of ${result.ionicStrength} M`,
    result.library ? `  Corrected by ${result.library}` : "",
    ...(result.byPH ?? [result]).flatMap(linesAtPH),
    result.logP ? `  logP: ${fixed(result.logP.value)} ± ${fixed(result.logP.uncertainty)}` : "",
    isoelectricPoint === null ? "" : `  Isoelectric point: ${fixed(isoelectricPoint)}`,
    removed && `  Removed: ${removed}`,
    warnings && `  Warning: ${warnings}`,
  ].filter(Boolean);
}

/** A small table for each molecule, for a person to read. */
export function displayPKas(results: readonly RecordResult<PKaValues>[]): string {
  return results.map((result) => `${linesOf(result).map(printable).join("\n")}\n\n`).join("");
}
