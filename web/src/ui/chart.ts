import { plot, type PlotOptions } from "@observablehq/plot";
import { useLayoutEffect, useState, type RefObject } from "react";
import { FONT, MUTED } from "./colours.js";

/** Draws a plot as the only child of an element. */
export function drawChart(container: Element, options: PlotOptions) {
  const chart = plot(options);
  // The content security policy forbids Plot's style element, and attributes survive in a saved figure.
  chart.querySelector("style")?.remove();
  const attributes = { "font-family": FONT, "font-size": "12", color: MUTED, role: "group" };
  for (const [name, value] of Object.entries(attributes)) chart.setAttribute(name, value);
  // Plot names each group of marks, which is allowed only for an element with a role.
  for (const group of chart.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  container.replaceChildren(chart);
  return chart;
}

/** Zero until the element is laid out. */
export function useSize(element: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setSize(entry.contentRect));
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, [element]);
  return { width: Math.floor(size.width), height: Math.floor(size.height) };
}
