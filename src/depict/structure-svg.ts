import { rounded } from "../rounded.js";
import { asBetaine } from "../chem/parent/betaine.js";
import type { Graph } from "../chem/graph/graph.js";
import {
  boxAround,
  distanceTo,
  enclosing,
  grown,
  nearestIn,
  placeLabels,
  type Box,
  type Point,
} from "./label-placement.js";
import { withTetrahedralBoron } from "./boronate.js";
import { withLaidOut } from "./layout.js";
import { microstateGraph } from "../chem/sites/microstate.js";
import type { Parent, ParentAtom } from "../chem/parent/parent.js";

/** An atom may have several. */
export interface AtomLabel {
  readonly atom: ParentAtom;
  /** What follows a space, such as an uncertainty, is set smaller. */
  readonly text: string;
  readonly kind: "acid" | "base";
}

interface Size {
  readonly width: number;
  readonly height: number;
}

/** Vermilion and blue stay apart for colour-blind readers. */
const COLOURS = { acid: { text: "#c2410c", spot: "#ffd2c2" }, base: { text: "#0669ad", spot: "#c3e0fb" } };
/** In RDKit's drawing, when it chooses the size. */
const BOND_LENGTH = 30;
const LABEL_FONT = 13;
/** In the finished picture, however far a large molecule is shrunk. */
const SMALLEST_LABEL_FONT = 11;
const UNCERTAINTY_SCALE = 0.8;

const RDKIT_OPTIONS = {
  width: -1,
  height: -1,
  returnDrawCoords: true,
  clearBackground: false,
  bondLineWidth: 1.5,
  fixedFontSize: 16,
  // Red oxygens and blue nitrogens would be taken for acids and bases.
  atomColourPalette: "bw",
};

/**
 * The parent (`protonated` null) or a microstate. Labelled atoms are marked, or without labels the atoms that
 * ionised. RDKit's own atom notes will not do: they have one colour, no "±", and land on bonds.
 */
export function structureSvg(
  parent: Parent,
  protonated: readonly boolean[] | null,
  labels: readonly AtomLabel[],
  size: Size,
): string {
  const graph = protonated
    ? withTetrahedralBoron(microstateGraph(parent, protonated))
    : asBetaine(parent.graph, parent.blend);
  const { body, atoms, symbols } = skeletonOf(parent, graph);
  const frame = enclosing([boxAround(atoms, BOND_LENGTH / 2), ...symbols.flat()]);

  const font = Math.min(Math.max(LABEL_FONT, SMALLEST_LABEL_FONT / scaleOf(frame, size)), BOND_LENGTH);
  const wanted = labels.map(({ atom, text }) => ({
    anchor: atoms[atom],
    width: font * emsOf(text),
    height: font * 1.15,
  }));
  const marked = labels.length > 0 ? labels.toReversed() : ionisedAtoms(parent, graph);
  const spots = marked.map(({ atom }) =>
    grown(enclosing([boxAround([atoms[atom]], 5), ...symbols[atom]]), 2.5),
  );
  const ink =
    labels.length > 0
      ? [...symbols.flat(), ...spots, ...bondInk(graph, atoms), ...ringInk(graph, atoms)]
      : [];
  const boxes = placeLabels(wanted, ink, atoms, BOND_LENGTH);

  return [
    opening(enclosing([frame, ...spots, ...boxes]), size),
    ...marked.map(({ kind }, index) => spotSvg(spots[index], kind)),
    body,
    ...labels.map((label, index) => labelSvg(label, boxes[index], atoms[label.atom], font)),
    "</svg>\n",
  ].join("\n");
}

/** RDKit's drawing, with each atom's place and the boxes of its symbol's letters. */
function skeletonOf(parent: Parent, graph: Graph): { body: string; atoms: Point[]; symbols: Box[][] } {
  // Wedges alone would show a racemate as one enantiomer.
  const options = JSON.stringify({ ...RDKIT_OPTIONS, addStereoAnnotation: graph.hasStereoGroups });
  const drawing = withLaidOut(parent, graph, (mol) => mol.get_svg_with_highlights(options));
  const { svg, drawCoords } = JSON.parse(drawing) as { svg: string; drawCoords: [number, number][] };
  const atoms = drawCoords.map(([x, y]) => ({ x, y }));
  const symbols = atoms.map((): Box[] => []);
  for (const [, atom, outline] of svg.matchAll(/<path class='atom-(\d+)' d='([^']*)'/g)) {
    const points = [...outline.matchAll(/(-?[\d.]+)[ ,](-?[\d.]+)/g)].map(([, x, y]) => ({ x: +x, y: +y }));
    // RDKit draws the hydrogens of some stereocentres, as atoms after the last.
    (symbols[Number(atom)] ??= []).push(boxAround(points, 1));
  }
  return { body: /<!-- END OF HEADER -->(.*)<\/svg>/s.exec(svg)![1].trim(), atoms, symbols };
}

function bondInk({ bonds }: Graph, atoms: readonly Point[]): Box[] {
  return bonds.flatMap(({ from, to }) =>
    [0, 0.25, 0.5, 0.75, 1].map((part) => {
      const [start, end] = [atoms[from], atoms[to]];
      return boxAround([{ x: start.x + part * (end.x - start.x), y: start.y + part * (end.y - start.y) }], 4);
    }),
  );
}

/** A value inside a ring would seem to belong to that ring. */
function ringInk({ rings }: Graph, atoms: readonly Point[]): Box[] {
  return rings
    .filter(({ length }) => length <= 7)
    .map((ring) => grown(boxAround(ring.map((atom) => atoms[atom])), -8));
}

/** A nitro group or a quaternary nitrogen is charged in every form, and so is not marked. */
function ionisedAtoms(parent: Parent, graph: Graph): { atom: number; kind: AtomLabel["kind"] }[] {
  return graph.atoms.flatMap(({ charge }, atom) =>
    charge === 0 || charge === parent.graph.atoms[atom].charge
      ? []
      : { atom, kind: charge > 0 ? "base" : "acid" },
  );
}

/** Capped, so that a small molecule does not fill the frame with giant letters. */
function scaleOf({ left, top, right, bottom }: Box, { width, height }: Size): number {
  const cap = Math.max(1.1, Math.min(width, height) / 200);
  return Math.min(cap, (0.96 * width) / (right - left), (0.96 * height) / (bottom - top));
}

function opening(content: Box, size: Size): string {
  const scale = scaleOf(content, size);
  const [width, height] = [size.width / scale, size.height / scale];
  const [x, y] = [(content.left + content.right - width) / 2, (content.top + content.bottom - height) / 2];
  const viewBox = [x, y, width, height].map(tenths).join(" ");
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${size.width}px" height="${size.height}px" viewBox="${viewBox}"` +
    ` font-family="Helvetica, Arial, sans-serif" text-anchor="middle">\n` +
    `<rect ${numbers({ x, y, width, height })} fill="white"/>`
  );
}

function spotSvg({ left, top, right, bottom }: Box, kind: AtomLabel["kind"]): string {
  const shape = { x: left, y: top, width: right - left, height: bottom - top, rx: 9 };
  return `<rect class="${kind}" ${numbers(shape)} fill="${COLOURS[kind].spot}"/>`;
}

function labelSvg({ text, kind }: AtomLabel, box: Box, atom: Point, font: number): string {
  const [value, rest] = partsOf(text).map((part) =>
    part.replace(/[<&>]/g, (sign) => `&#${sign.charCodeAt(0)};`),
  );
  const place = {
    x: (box.left + box.right) / 2,
    y: (box.top + box.bottom) / 2 + 0.36 * font,
    "font-size": font,
  };
  const small =
    rest &&
    `<tspan ${numbers({ "font-size": UNCERTAINTY_SCALE * font })} font-weight="normal">${rest}</tspan>`;
  const label = `<text class="${kind}" ${numbers(place)} font-weight="bold" fill="${COLOURS[kind].text}">${value}${small}</text>`;

  // A label that had to move away is tied to its atom by a line, which starts outside the symbol.
  const distance = distanceTo(box, atom);
  if (distance < 0.8 * BOND_LENGTH) return label;
  const end = nearestIn(box, atom);
  const start = (0.35 * BOND_LENGTH) / distance;
  const line = {
    x1: atom.x + start * (end.x - atom.x),
    y1: atom.y + start * (end.y - atom.y),
    x2: end.x,
    y2: end.y,
    "stroke-width": font / LABEL_FONT,
  };
  return `<line ${numbers(line)} stroke="${COLOURS[kind].text}" stroke-dasharray="4 2"/>${label}`;
}

const partsOf = (text: string): string[] => /^(\S*)(.*)$/s.exec(text)!.slice(1);

/** The width of a label in Helvetica, whose digits are twice as wide as its point and space. */
function emsOf(text: string): number {
  const [value, rest] = partsOf(text).map(
    (part) => 0.56 * part.length - 0.28 * part.replace(/[^ .,]/g, "").length,
  );
  return value + UNCERTAINTY_SCALE * rest + 0.3;
}

const tenths = (value: number): number => rounded(value, 1);

function numbers(attributes: Record<string, number>): string {
  return Object.entries(attributes)
    .map(([name, value]) => `${name}="${tenths(value)}"`)
    .join(" ");
}
