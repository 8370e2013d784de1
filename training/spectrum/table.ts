type Row = readonly (string | number)[];

/** As Markdown, for docs/carbon-acids.md. */
export function printTable(header: Row, rows: readonly Row[]): void {
  const lines = [header, header.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`);
  console.log(`${lines.join("\n")}\n`);
}
