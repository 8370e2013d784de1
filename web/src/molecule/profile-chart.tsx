import { areaY, axisY, dot, gridY, line, text } from "@observablehq/plot";
import { useMemo } from "react";
import { decimal } from "../format.js";
import { INK, MUTED, RULE } from "../ui/colours.js";
import { PHChart, type PHAxis } from "./ph-chart.js";

interface Props extends PHAxis {
  label: string;
  /** In log units, parallel to the grid. */
  values: readonly number[];
  /** Half the height of a band around the curve. */
  uncertainties?: readonly number[];
  /** Where the curve is dashed. */
  isGuess?: readonly boolean[];
}

/** One quantity against pH, with its value at the chosen pH. */
export function ProfileChart({ label, values, uncertainties, isGuess, ...axis }: Props) {
  const { grid, point } = axis;
  const options = useMemo(() => {
    const [low, high] = [-1, 1].map((side) =>
      values.map((value, at) => value + side * (uncertainties?.[at] ?? 0)),
    );
    const domain = [Math.floor(Math.min(...low) - 0.1), Math.ceil(Math.max(...high) + 0.1)];
    const curve = { x: grid, stroke: INK, strokeWidth: 2.25 };
    const chosen = { x: grid[point], y: values[point] };
    const isRightOfMiddle = point > grid.length / 2;
    return {
      y: { domain },
      marks: [
        gridY({ ticks: 4, stroke: RULE, strokeOpacity: 0.6 }),
        axisY({ ticks: 4, tickSize: 0, tickPadding: 10, label: null }),
        text([label], { frameAnchor: "top-left", dy: -21, dx: -28, fill: MUTED, fontWeight: 600 }),
        areaY(values, { x: grid, y1: low, y2: high, fill: RULE, fillOpacity: 0.6 }),
        line(values, { ...curve, y: values, strokeWidth: 1.5, strokeDasharray: "4 4" }),
        line(values, { ...curve, y: values.map((value, at) => (isGuess?.[at] ? NaN : value)) }),
        dot([chosen], { x: "x", y: "y", fill: INK, stroke: "white", r: 4.5 }),
        text([chosen], {
          x: "x",
          y: "y",
          text: () => decimal(chosen.y),
          textAnchor: isRightOfMiddle ? "end" : "start",
          dx: isRightOfMiddle ? -8 : 8,
          dy: -11,
          fill: INK,
          stroke: "white",
          fontWeight: 700,
        }),
      ],
    };
  }, [label, values, uncertainties, isGuess, grid, point]);
  return <PHChart {...axis} className="profile" label={label} options={options} />;
}
