// A saved figure has no page around it, so it carries its own title, key and notes.
import { FONT, INK, MUTED } from "./colours.js";

const MARGIN = 16;
const MIN_WIDTH = 520;
const LINE = 18;
const TITLE = 30;

export interface Caption {
  title: string;
  /** One short line each. */
  notes: string[];
}

export interface Drawing {
  svg: string;
  width: number;
  height: number;
}

/** Users' names go into figures, where they must stay text. XML cannot hold control characters at all. */
export const asText = (text: string): string =>
  new XMLSerializer().serializeToString(new Text(text.replace(/\p{Cc}/gu, " ")));

export function drawingOf(svg: string): Drawing {
  const [width, height] = ["width", "height"].map((side) =>
    Number(new RegExp(`<svg[^>]* ${side}="([\\d.]+)`).exec(svg)![1]),
  );
  return { svg, width, height };
}

/** The figures that are drawn inside an element. */
export function drawingsIn(container: Element | null): Drawing[] {
  return [...container!.querySelectorAll("svg")].map((svg) =>
    drawingOf(new XMLSerializer().serializeToString(svg)),
  );
}

/** Puts drawings between a title and notes, on white: one under another, and any key to their right. */
export function slideOf({ title, notes }: Caption, drawings: readonly Drawing[], key?: Drawing): string {
  const top = MARGIN + TITLE;
  const place = ({ svg }: Drawing, x: number, y: number) => `<g transform="translate(${x} ${y})">${svg}</g>`;
  const heightOf = (stack: readonly Drawing[]) => stack.reduce((sum, { height }) => sum + height, 0);
  const stackWidth = Math.max(...drawings.map(({ width }) => width));
  const placed = drawings.map((drawing, index) =>
    place(drawing, MARGIN, top + heightOf(drawings.slice(0, index))),
  );
  if (key) placed.push(place(key, 2 * MARGIN + stackWidth, top));
  const y = top + Math.max(heightOf(drawings), key?.height ?? 0);
  const lines = notes.map(
    (note, index) =>
      `<text x="${MARGIN}" y="${y + LINE * (index + 1)}" font-size="12" fill="${MUTED}">${asText(note)}</text>`,
  );
  const widths = [widthOf(title, "bold 18px"), ...notes.map((note) => widthOf(note, "12px"))];
  const width =
    Math.ceil(Math.max(MIN_WIDTH, ...widths, stackWidth + (key ? MARGIN + key.width : 0))) + 2 * MARGIN;
  const height = Math.ceil(y) + LINE * notes.length + MARGIN;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${FONT}">`,
    `<rect width="${width}" height="${height}" fill="white"/>`,
    `<text x="${MARGIN}" y="${MARGIN + 16}" font-size="18" font-weight="bold" fill="${INK}">${asText(title)}</text>`,
    ...placed,
    ...lines,
    "</svg>",
  ].join("\n");
}

function widthOf(text: string, style: string): number {
  const context = new OffscreenCanvas(1, 1).getContext("2d")!;
  context.font = `${style} ${FONT}`;
  return context.measureText(text).width;
}
