import { percent, signed } from "../format.js";
import { INK } from "../ui/colours.js";
import { asText, drawingOf, type Drawing } from "../ui/slide.js";
import type { Form } from "./forms.js";

const CELL = 190;
const MIN_ROWS = 3;
const CAPTION = 30;

/** What a saved figure needs in place of the page's cards: each curve's line, letter, share and structure. */
export function keyTo(forms: readonly Form[], point: number): Drawing {
  const lettered = forms.filter(({ letter }) => letter);
  const columns = Math.ceil(lettered.length / Math.max(MIN_ROWS, Math.ceil(Math.sqrt(lettered.length))));
  const picture = drawingOf(lettered[0].svg);
  const scale = CELL / picture.width;
  const rowHeight = CAPTION + Math.ceil(scale * picture.height);
  const cells = lettered.map(({ letter, charge, colour, dash, fractions, svg }, index) =>
    [
      `<g transform="translate(${(index % columns) * CELL} ${Math.floor(index / columns) * rowHeight})">`,
      `<path d="M2 20h24" stroke="${colour}" stroke-width="2.25" stroke-dasharray="${dash}"/>`,
      `<text x="31" y="24" font-size="12" fill="${INK}"><tspan font-weight="bold" fill="${colour}">${letter}</tspan>`,
      `${asText(` charge ${signed(charge)}, ${percent(fractions[point])}`)}</text>`,
      `<g transform="translate(0 ${CAPTION}) scale(${scale})">${svg}</g></g>`,
    ].join(""),
  );
  return {
    svg: cells.join("\n"),
    width: columns * CELL,
    height: Math.ceil(lettered.length / columns) * rowHeight,
  };
}
