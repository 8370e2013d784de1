import type { Field } from "../record.js";

/** Stands where a record has no structure that can be read. */
export const EMPTY_MOLBLOCK = "\n\n\n  0  0  0  0  0  0  0  0  0  0999 V2000\nM  END\n";

/** Lines that a reader would take for the end of a record or molblock, or for the start of a tag. */
const MARKUP = /^(?=\$\$\$\$|M {1,2}END|>\s[^<\n]*<.*>)/gm;

const oneLine = (text: string): string => text.replace(/[\r\n]+/g, " ");

/** One record with its closing line. Without `title`, the molblock keeps its own. */
export function sdfRecord(molblock: string, fields: readonly Field[], title?: string): string {
  const lines = molblock.split(/\r?\n/);
  lines.length = lines.findIndex((line) => line.startsWith("M  END")) + 1;
  if (title !== undefined) lines[0] = oneLine(title).replace(MARKUP, " ");
  const tags = fields.map(([name, value]) => {
    // A blank line would end the value.
    const text = value
      .split(/[\r\n]/)
      .filter((line) => line.trim())
      .map((line) => `${line.replace(MARKUP, " ")}\n`);
    return `>  <${oneLine(name)}>\n${text.join("")}\n`;
  });
  return `${lines.join("\n")}\n${tags.join("")}$$$$\n`;
}
