import { extent } from "d3-array";
import { quote } from "../formats/columns.js";
import type { SiteCorrection } from "./corrector.js";
import { Fit, type Neighbour } from "./measured-sites.js";
import type { PartitionCorrection } from "./partition/measured-partitions.js";

const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
const signed = (value: number): string => (value > 0 ? "+" : "") + value.toFixed(2);
const called = ({ name, smiles }: Pick<Neighbour, "name" | "smiles">): string => quote(name || smiles);

function whyNoLine({ disagreeing = [], setAside }: SiteCorrection): string {
  if (disagreeing.length === 0) {
    return `The library has no ${setAside.length > 0 ? "usable value for a " : ""}similar site.`;
  }
  const misses = disagreeing.map(({ measured, raw }) => measured - raw);
  const [low, high] = extent(misses).map(
    (miss) => `${signed(miss!)} for ${called(disagreeing[misses.indexOf(miss!)])}`,
  );
  return `The similar sites disagree: measured less predicted runs from ${low} to ${high}.`;
}

function basisOf(site: SiteCorrection): string {
  const { fit, neighbours, corrected, raw } = site;
  switch (fit) {
    case Fit.MEASURED: {
      const { length } = neighbours[0].measurementIds;
      return `The library holds this value${length > 1 ? `, as the mean of ${length} measurements` : ""}.`;
    }
    case Fit.SIMILAR:
      return `Moved by ${signed(corrected - raw)}, following ${counted(neighbours.length, "similar site")}.`;
    case Fit.LIBRARY:
      return `${whyNoLine(site)} Only a small part of the library's mean error is applied.`;
    case Fit.NONE:
      return `${whyNoLine(site)} The value is not corrected.`;
  }
}

/** Why a site got its correction, in a few sentences. */
export function explain(site: SiteCorrection): string {
  const doubts = site.setAside.map(
    (each) => `${Number(each.measured.toFixed(2))} for ${called(each)} is not used: ${each.reason}.`,
  );
  return [basisOf(site), ...doubts].join(" ");
}

export function explainPartition({ fit, shift, neighbours }: PartitionCorrection): string {
  if (fit === Fit.NONE) return "The library has no usable logD or logP of a similar molecule.";
  const basis =
    fit === Fit.MEASURED ? "the library's own values for it" : counted(neighbours.length, "similar molecule");
  return `Moved by ${signed(shift)}, following ${basis}.`;
}
