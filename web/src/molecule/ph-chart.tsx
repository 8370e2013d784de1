import { axisX, ruleX, text, type PlotOptions, type Scale } from "@observablehq/plot";
import { useLayoutEffect, useRef, type PointerEvent } from "react";
import { decimal } from "../format.js";
import { drawChart, useSize } from "../ui/chart.js";
import { INK } from "../ui/colours.js";

/** The style sheet gives the slider the same margins, so that its thumb stands under the plot's pH. */
const MARGINS = { marginLeft: 46, marginRight: 14, marginTop: 22, marginBottom: 26 };
const TICKS = [0, 2, 4, 6, 8, 10, 12, 14];
/** The pixels on each side of the chosen pH that its label keeps free. */
const LABEL_REACH = 34;

/** The chosen pH, as a place on the grid of the curves. Every chart and the slider share it. */
export interface PHAxis {
  grid: readonly number[];
  point: number;
  onPoint: (point: number) => void;
}

interface Props extends PHAxis {
  className: string;
  label: string;
  /** The vertical scale and the marks. */
  options: PlotOptions;
  onHover?: (place?: { point: number; value: number }) => void;
}

const pointAt = (grid: readonly number[], pH: number) =>
  Math.round((Math.max(0, Math.min(14, pH)) / 14) * (grid.length - 1));

/** Anything against pH, with a line at the chosen pH that can be dragged. */
export function PHChart({ className, label, options, grid, point, onPoint, onHover }: Props) {
  const container = useRef<HTMLDivElement>(null);
  const scales = useRef<{ x: Scale; y: Scale }>(null);
  const { width, height } = useSize(container);
  const pH = grid[point];

  useLayoutEffect(() => {
    if (!width) return;
    const reach = (14 * LABEL_REACH) / (width - MARGINS.marginLeft - MARGINS.marginRight);
    const chart = drawChart(container.current!, {
      ...MARGINS,
      ...options,
      width,
      height,
      ariaLabel: `${label} from pH 0 to 14`,
      x: { domain: [0, 14] },
      marks: [
        axisX(TICKS, {
          text: (tick: number) => (Math.abs(tick - pH) > reach ? String(tick) : ""),
          label: null,
        }),
        ruleX([pH], { stroke: INK, strokeWidth: 1.5, insetBottom: -6 }),
        text([`pH ${decimal(pH, 1)}`], {
          x: Math.min(pH, 14 - reach / 3),
          frameAnchor: "bottom",
          lineAnchor: "top",
          dy: 9,
          fill: INK,
          fontWeight: 700,
        }),
        options.marks,
      ],
    });
    scales.current = { x: chart.scale("x")!, y: chart.scale("y")! };
  }, [options, label, pH, width, height]);

  function follow({ clientX, clientY, buttons, currentTarget }: PointerEvent) {
    if (!scales.current) return;
    const { left, top } = currentTarget.getBoundingClientRect();
    const at = pointAt(grid, scales.current.x.invert!(clientX - left) as number);
    onHover?.(buttons ? undefined : { point: at, value: scales.current.y.invert!(clientY - top) as number });
    if (buttons) onPoint(at);
  }

  return (
    <div
      className={`chart ph-chart ${className}`}
      ref={container}
      onPointerDown={(event) => {
        // The element under the pointer is replaced at each step.
        event.currentTarget.setPointerCapture(event.pointerId);
        follow(event);
      }}
      onPointerMove={follow}
      onPointerLeave={() => onHover?.()}
    />
  );
}

export function PHSlider({ grid, point, onPoint }: PHAxis) {
  return (
    <input
      className="ph-slider"
      type="range"
      aria-label="pH"
      min={0}
      max={14}
      step={0.1}
      value={grid[point]}
      onChange={({ target }) => onPoint(pointAt(grid, target.valueAsNumber))}
    />
  );
}
