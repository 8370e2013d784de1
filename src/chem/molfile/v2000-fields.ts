/** V2000 is written in columns, most of them three characters wide. */

export type NumberedValue = readonly [number: number, value: number];

const PAIRS_PER_LINE = 8;

export const field = (value: number | string): string => String(value).padStart(3);

export const numberAt = (line: string, start: number, width = 3): number =>
  Number(line.slice(start, start + width));

export const numbersFrom = (line: string, start: number): number[] =>
  line.slice(start).trim().split(/\s+/).map(Number);

export function put(line: string, start: number, text: string): string {
  return line.slice(0, start).padEnd(start) + text + line.slice(start + text.length);
}

/** Those of every line of one kind, such as `M  CHG`. */
export function pairsOf(lines: readonly string[], kind: string): NumberedValue[] {
  return lines.flatMap((line) => {
    const numbers = line.startsWith(kind) ? numbersFrom(line, 9) : [];
    return Array.from({ length: numbers.length >> 1 }, (_, n): NumberedValue => [
      numbers[2 * n],
      numbers[2 * n + 1],
    ]);
  });
}

export function pairLines(kind: string, pairs: readonly (readonly (number | string)[])[]): string[] {
  return Array.from({ length: Math.ceil(pairs.length / PAIRS_PER_LINE) }, (_, line) => {
    const own = pairs.slice(line * PAIRS_PER_LINE, (line + 1) * PAIRS_PER_LINE);
    return [kind + field(own.length), ...own.flat().map(field)].join(" ");
  });
}
