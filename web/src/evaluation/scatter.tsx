import { areaY, dot, frame, line, text } from "@observablehq/plot";
import { useLayoutEffect, useRef } from "react";
import { decimal } from "../format.js";
import { FigureActions } from "../ui/actions.js";
import { drawChart, useSize } from "../ui/chart.js";
import { ACID, BASE, MUTED, RULE } from "../ui/colours.js";
import { Card } from "../ui/layout.js";
import { drawingsIn, slideOf, type Caption } from "../ui/slide.js";

export interface Pair {
  name: string;
  href: string;
  kind: string | null;
  measured: number;
  predicted: number;
}

/** Shape as well as colour tells the kinds apart. */
const SERIES = [
  { kind: "acid", legend: "● acids", symbol: "circle", fill: ACID },
  { kind: "base", legend: "▲ bases", symbol: "triangle", fill: BASE },
  { kind: null, legend: "■ kind unknown", symbol: "square", fill: MUTED },
] as const;

interface Props {
  quantity: string;
  pairs: readonly Pair[];
  fileName: string;
  caption: Caption;
}

export function Scatter({ quantity, pairs, fileName, caption }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const { width } = useSize(container);
  useLayoutEffect(() => {
    if (!width) return;
    const values = pairs.flatMap(({ measured, predicted }) => [measured, predicted]);
    const domain = [Math.floor(Math.min(...values) - 0.5), Math.ceil(Math.max(...values) + 0.5)];
    const hasKinds = pairs.some(({ kind }) => kind === "acid" || kind === "base");
    const series = SERIES.map((each) => ({
      ...each,
      pairs: pairs.filter(({ kind }) => (hasKinds ? kind : null) === each.kind),
    }));
    const chart = drawChart(container.current!, {
      width,
      height: width,
      marginTop: 10,
      marginRight: 12,
      marginBottom: 44,
      marginLeft: 46,
      ariaLabel: `Predicted against measured ${quantity}`,
      x: { domain, label: `Measured ${quantity}`, labelAnchor: "center", labelArrow: "none", ticks: 7 },
      y: { domain, label: `Predicted ${quantity}`, labelAnchor: "center", labelArrow: "none", ticks: 7 },
      marks: [
        areaY(domain, {
          x: Number,
          y1: (x: number) => x - 1,
          y2: (x: number) => x + 1,
          fill: "#eef1f4",
          clip: true,
        }),
        line(domain, { x: Number, y: Number, stroke: MUTED, strokeWidth: 1 }),
        frame({ stroke: RULE }),
        series
          .filter((each) => each.pairs.length > 0)
          .map(({ pairs, legend, symbol, fill }, row) => [
            text(hasKinds ? [legend] : [], {
              frameAnchor: "top-left",
              dx: 12,
              dy: 12 + 18 * row,
              fill,
              fontWeight: 600,
            }),
            dot(pairs, {
              x: "measured",
              y: "predicted",
              href: "href",
              title: ({ name, measured, predicted }: Pair) =>
                `${name}\nmeasured ${decimal(measured)}, predicted ${decimal(predicted)}`,
              symbol,
              fill,
              fillOpacity: 0.8,
              stroke: "white",
              strokeWidth: 0.75,
              r: values.length > 200 ? 4 : 5.5,
            }),
          ]),
      ],
    });
    // Hundreds of stops would trap a keyboard, and the table has the same links.
    for (const link of chart.querySelectorAll("a")) {
      link.setAttribute("tabindex", "-1");
      link.setAttribute("aria-hidden", "true");
    }
  }, [quantity, pairs, width]);
  return (
    <Card
      title="Predicted against measured"
      actions={
        <FigureActions
          subject="the plot"
          fileName={fileName}
          svg={() => slideOf(caption, drawingsIn(container.current))}
        />
      }
    >
      <div className="chart scatter" ref={container} />
      <p className="hint">The band is ±1 unit. Select a point to open its molecule.</p>
    </Card>
  );
}
