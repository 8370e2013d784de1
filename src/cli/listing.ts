import { printable } from "./printable.js";

/** Prints rows under a header, in columns that line up. */
export function printListing(header: readonly string[], rows: readonly (readonly string[])[]): void {
  const lines = [header, ...rows].map((cells) => cells.map(printable));
  const widths = header.map((_, column) =>
    lines.reduce((most, cells) => Math.max(most, cells[column].length), 0),
  );
  for (const cells of lines) {
    const padded = cells.map((cell, column) => cell.padEnd(widths[column]));
    console.log(padded.join("  ").trimEnd());
  }
}

export function isoDay(date: Date): string {
  return date.toISOString().slice(0, "YYYY-MM-DD".length);
}
