export interface PlotPoint {
  measured: number;
  predicted: number;
  /** Shown when the pointer rests on the point. */
  label: string;
}

const SIZE = 480;
const [LEFT, TOP, SIDE] = [56, 36, 396];

/** Characters that XML forbids are removed, and those that are markup are escaped. */
function escapeXml(text: string): string {
  return text
    .replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, " ")
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Predicted against measured, with the line of equality and dashed lines one unit to either side. */
export function plotSvg(points: readonly PlotPoint[], title: string, property = "pKa"): string {
  const values = points.flatMap(({ measured, predicted }) => [measured, predicted]);
  const lowest = values.reduce((a, b) => Math.min(a, b), 0);
  const highest = values.reduce((a, b) => Math.max(a, b), property === "pKa" ? 14 : 4);
  const tickStep = highest - lowest > 24 ? 10 : 2;
  const low = Math.floor(lowest / tickStep) * tickStep;
  const high = Math.ceil(highest / tickStep) * tickStep;
  const along = (value: number): number => ((value - low) / (high - low)) * SIDE;
  const x = (value: number): string => (LEFT + along(value)).toFixed(1);
  const y = (value: number): string => (TOP + SIDE - along(value)).toFixed(1);
  const line = (x1: number, y1: number, x2: number, y2: number, style: string): string =>
    `<line x1="${x(x1)}" y1="${y(y1)}" x2="${x(x2)}" y2="${y(y2)}" ${style}/>`;

  const ticks = Array.from({ length: (high - low) / tickStep + 1 }, (_, step) => low + step * tickStep);
  const oneUnitOff = 'stroke="#666" stroke-dasharray="5 4"';
  const centre = (low + high) / 2;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${SIZE}" height="${SIZE}" viewBox="0 0 ${SIZE} ${SIZE}" role="img" font-family="sans-serif" font-size="12" text-anchor="middle">`,
    `<title>${escapeXml(title)}</title>`,
    `<rect width="${SIZE}" height="${SIZE}" fill="#fff"/>`,
    `<text x="${x(centre)}" y="22" font-size="13">${escapeXml(title)}</text>`,
    ...ticks.flatMap((tick) => [
      line(tick, low, tick, high, 'stroke="#e4e4e4"'),
      line(low, tick, high, tick, 'stroke="#e4e4e4"'),
      `<text x="${x(tick)}" y="${y(low)}" dy="16">${tick}</text>`,
      `<text x="${LEFT - 8}" y="${y(tick)}" dy="4" text-anchor="end">${tick}</text>`,
    ]),
    `<text x="${x(centre)}" y="${SIZE - 12}">Measured ${property}</text>`,
    `<text transform="translate(18 ${y(centre)}) rotate(-90)">Predicted ${property}</text>`,
    line(low, low, high, high, 'stroke="#222"'),
    line(low, low + 1, high - 1, high, oneUnitOff),
    line(low + 1, low, high, high - 1, oneUnitOff),
    '<g fill="#1f66b0" fill-opacity="0.6">',
    ...points.map(
      ({ measured, predicted, label }) =>
        `<circle cx="${x(measured)}" cy="${y(predicted)}" r="3.5"><title>${escapeXml(label)}</title></circle>`,
    ),
    "</g>",
    "</svg>\n",
  ].join("\n");
}
