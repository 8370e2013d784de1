import { memo, useMemo, useRef } from "react";
import { decimal, percent, signed } from "../format.js";
import { amend, useRoute } from "../route.js";
import { FigureActions } from "../ui/actions.js";
import { ACID, BASE, FONT, INK, MUTED, RULE } from "../ui/colours.js";
import { Card, PKa } from "../ui/layout.js";
import { svgUrl } from "../ui/save.js";
import { drawingsIn, slideOf, type Caption } from "../ui/slide.js";
import { ZoomPane } from "../ui/zoom-pane.js";
import { rankedAt, spotlightEvents, type Form, type Spotlight } from "./forms.js";
import { LABEL, layOut } from "./network-layout.js";
import type { Prediction } from "./operations.js";
import { nodeSizeFor } from "./picture-size.js";

/** A network this small is shown whole, such as the square of an amino acid. */
const SMALL_NETWORK = 5;
const COLOURS = { ACID, BASE };

interface Props {
  molecule: Prediction;
  forms: Form[];
  point: number;
  caption: Caption;
  spotlight: Spotlight;
}

export const Network = memo(function Network({
  molecule: { transitions, inchiKey, smiles, curves },
  forms,
  point,
  caption,
  spotlight,
}: Props) {
  const size = nodeSizeFor(smiles);
  const container = useRef<HTMLDivElement>(null);
  const { rare = forms.length <= SMALL_NETWORK ? "show" : "hide" } = useRoute().parameters;
  const { columns, nodes, edges, width, height } = useMemo(
    () => layOut(rare === "show" ? forms : forms.filter(({ letter }) => letter), transitions, size),
    [forms, transitions, rare, size],
  );
  const { ranked } = rankedAt(forms, point);
  const main = nodes.find(({ form }) => form === ranked[0].form)!;
  const shares = `Shares are at pH ${decimal(curves.pH[point], 1)}.`;
  const key = `Each arrow is the loss of one proton, with its micro-pKa: red from an acid, blue from a protonated base. ${shares}`;
  const opacityOf = ({ protonated, deprotonated }: Prediction["transitions"][number]) =>
    spotlight.key && ![protonated.key, deprotonated.key].includes(spotlight.key) ? 0.15 : 1;
  return (
    <Card
      title="Microstate network"
      actions={
        <>
          {forms.some(({ letter }) => !letter) && (
            <label>
              <input
                type="checkbox"
                checked={rare === "show"}
                onChange={({ target }) => amend({ rare: target.checked ? "show" : "hide" })}
              />{" "}
              Forms under 1%
            </label>
          )}
          <FigureActions
            subject="the network"
            fileName={`${inchiKey}-network`}
            svg={() => slideOf({ ...caption, notes: [key, ...caption.notes] }, drawingsIn(container.current))}
          />
        </>
      }
    >
      <div className="network" ref={container}>
        <ZoomPane
          label="the network"
          width={width}
          height={height}
          centre={{ x: main.x + size.width / 2, y: main.y + size.height / 2 }}
        >
          <svg
            width={width}
            height={height}
            viewBox={`0 0 ${width} ${height}`}
            fontFamily={FONT}
            fontSize={14}
            textAnchor="middle"
          >
            {Object.entries(COLOURS).map(([kind, colour]) => (
              <marker
                key={kind}
                id={`arrow-${kind}`}
                orient="auto"
                refX={6}
                refY={3}
                markerWidth={7}
                markerHeight={6}
              >
                <path d="M0 0L7 3L0 6z" fill={colour} />
              </marker>
            ))}
            {columns.map(({ charge, x }) => (
              <text key={charge} x={x + size.width / 2} y={16} fill={MUTED} fontWeight={600}>
                Charge {signed(charge)}
              </text>
            ))}
            {nodes.map((node) => (
              <Node
                key={node.form.key}
                {...node}
                share={ranked.find(({ form }) => form === node.form)?.fraction}
                size={size}
                spotlight={spotlight}
              />
            ))}
            {edges.map(({ link, start, end }, index) => (
              <path
                key={index}
                d={`M${start.x} ${start.y}L${end.x} ${end.y}`}
                stroke={COLOURS[link.kind]}
                strokeWidth={1.25}
                markerEnd={`url(#arrow-${link.kind})`}
                opacity={opacityOf(link)}
              />
            ))}
            {edges.map(({ link, label }, index) => (
              <g key={index} transform={`translate(${label.x} ${label.y})`} opacity={opacityOf(link)}>
                <title>{`${link.site.group}: micro-pKa ${decimal(link.microPKa)} ± ${decimal(link.uncertainty)}`}</title>
                <rect {...LABEL} x={-LABEL.width / 2} y={-LABEL.height / 2} rx={9} fill="white" />
                <text y={5} fill={COLOURS[link.kind]} fontWeight={600}>
                  {decimal(link.microPKa, 1)}
                </text>
              </g>
            ))}
          </svg>
        </ZoomPane>
      </div>
      <p className="hint">
        Each arrow is the loss of one proton, with its micro-
        <PKa />: red from an acid, blue from a protonated base. The main form of each charge is on top.{" "}
        {shares} Drag to pan; Ctrl and the wheel zoom.
      </p>
    </Card>
  );
});

interface NodeProps {
  form: Form;
  x: number;
  y: number;
  /** At the chosen pH, if it is worth showing. */
  share: number | undefined;
  size: { width: number; height: number };
  spotlight: Spotlight;
}

function Node({ form, x, y, share, size, spotlight }: NodeProps) {
  const href = useMemo(() => svgUrl(form.svg), [form]);
  const isLit = form.key === spotlight.key;
  return (
    <g
      transform={`translate(${x} ${y})`}
      role="button"
      tabIndex={0}
      {...spotlightEvents(spotlight, form.key)}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        spotlight.open(form.key);
      }}
    >
      <rect
        {...size}
        rx={10}
        fill="white"
        stroke={isLit ? INK : RULE}
        strokeWidth={isLit ? 2 : 1.25}
        strokeDasharray={form.letter ? undefined : "5 4"}
      />
      <image
        role="img"
        aria-label={`${form.letter ? `Form ${form.letter}` : "Rare form"}, ${form.smiles}`}
        href={href}
        x={4}
        y={24}
        width={size.width - 8}
        height={size.height - 28}
      />
      {form.letter && <rect x={8} y={8} width={24} height={20} rx={6} fill={form.colour} />}
      <text
        x={form.letter ? 20 : 25}
        y={23}
        fontSize={13}
        fontWeight={600}
        fill={form.letter ? "white" : MUTED}
      >
        {form.letter ?? "<1%"}
      </text>
      {share !== undefined && (
        <text x={40} y={23} textAnchor="start" fontWeight={600} fill={INK}>
          {percent(share)}
        </text>
      )}
      {form.multiplicity > 1 && (
        <text x={size.width - 10} y={23} fontSize={13} textAnchor="end" fill={MUTED}>
          ×{form.multiplicity}
        </text>
      )}
    </g>
  );
}
