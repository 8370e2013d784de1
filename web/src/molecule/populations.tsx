import { axisY, dot, gridY, line, ruleX, ruleY, text } from "@observablehq/plot";
import { useMemo, useRef } from "react";
import { decimal, percent, signed } from "../format.js";
import { FigureActions } from "../ui/actions.js";
import { MUTED, RULE } from "../ui/colours.js";
import { Card, Statistic } from "../ui/layout.js";
import { drawingsIn, slideOf, type Caption } from "../ui/slide.js";
import { keyTo } from "./curve-key.js";
import { NOTABLE, type Form, type Spotlight } from "./forms.js";
import type { Prediction } from "./operations.js";
import { PHChart, PHSlider } from "./ph-chart.js";
import { ProfileChart } from "./profile-chart.js";

/** How near the pointer must be to a curve, as a fraction of the plot's height. */
const REACH = 0.08;

const ION_CLASSES = {
  ACID: "acid",
  BASE: "base",
  NEUTRAL: "neutral",
  ZWITTERION: "zwitterion",
  PERMANENT_CATION: "permanent cation",
};

interface Props {
  molecule: Prediction;
  forms: Form[];
  point: number;
  onPoint: (point: number) => void;
  caption: Caption;
  spotlight: Spotlight;
}

export function Populations({ molecule, forms, point, onPoint, caption, spotlight }: Props) {
  const { curves, isoelectricPoint, logP, inchiKey } = molecule;
  const charts = useRef<HTMLDivElement>(null);
  const axis = { grid: curves.pH, point, onPoint };
  const pH = decimal(curves.pH[point], 1);
  const options = useMemo(
    () => ({ marginTop: 34, y: { domain: [0, 1] }, marks: marksOf(molecule, forms, point, spotlight.key) }),
    [molecule, forms, point, spotlight.key],
  );

  function lightNearest(place?: { point: number; value: number }) {
    if (!place) return spotlight.set(undefined);
    const distance = (form: Form) => Math.abs(form.fractions[place.point] - place.value);
    const near = forms.filter(
      (form) => form.letter && form.fractions[place.point] > 0.005 && distance(form) < REACH,
    );
    spotlight.set(near.sort((a, b) => distance(a) - distance(b))[0]?.key);
  }

  function slide() {
    const notes = [
      `The share of each form, and logD ± one standard deviation, against pH. The key gives the shares at pH ${pH}.`,
      ...caption.notes,
    ];
    return slideOf({ ...caption, notes }, drawingsIn(charts.current), keyTo(forms, point));
  }

  return (
    <Card
      title={`Populations and logD at pH ${pH}`}
      actions={<FigureActions subject="the curves" fileName={`${inchiKey}-curves`} svg={slide} />}
    >
      <dl className="statistics">
        <Statistic
          label="Net charge"
          value={signed(curves.netCharge[point], 2)}
          note={ION_CLASSES[curves.ionClass[point]]}
        />
        <Statistic label="Uncharged" value={percent(curves.fractionUncharged[point])} />
        {curves.fractionZwitterion.some((fraction) => fraction >= NOTABLE) && (
          <Statistic label="Zwitterion" value={percent(curves.fractionZwitterion[point])} />
        )}
        <Statistic label="pI" value={isoelectricPoint == null ? "none" : decimal(isoelectricPoint)} />
        <Statistic
          label="logD"
          value={decimal(curves.logD[point])}
          note={`± ${decimal(curves.logDUncertainty[point])}`}
        />
        {logP && (
          <Statistic label="logP" value={decimal(logP.value)} note={`± ${decimal(logP.uncertainty)}`} />
        )}
      </dl>
      <div className="ph-charts" ref={charts}>
        <PHChart
          {...axis}
          className="curves"
          label="The share of each form"
          options={options}
          onHover={lightNearest}
        />
        <ProfileChart {...axis} label="logD" values={curves.logD} uncertainties={curves.logDUncertainty} />
      </div>
      <PHSlider {...axis} />
      <ChargeDoubt steps={molecule.macroPKas} pH={curves.pH[point]} />
    </Card>
  );
}

/** The API's CHARGE_IN_DOUBT, for a slider that asks the server for nothing. */
function ChargeDoubt({ steps, pH }: { steps: Prediction["macroPKas"]; pH: number }) {
  const near = steps
    .filter(({ value, uncertainty }) => Math.abs(value - pH) < uncertainty)
    .map(({ value, uncertainty }) => `${decimal(value, 1)} ± ${decimal(uncertainty, 1)}`);
  return (
    <p className="charge-doubt">
      {near.length > 0 && `The main charge is in doubt here, with a pKa of ${near.join(" and of ")}.`}
    </p>
  );
}

function marksOf({ curves, isoelectricPoint }: Prediction, forms: Form[], point: number, litKey?: string) {
  const notable = forms.filter(({ letter }) => letter);
  const isAnyLit = notable.some(({ key }) => key === litKey);
  const opacityOf = ({ key }: Form) => (isAnyLit && key !== litKey ? 0.2 : 1);
  const pI =
    isoelectricPoint != null && isoelectricPoint >= 0 && isoelectricPoint <= 14 ? [isoelectricPoint] : [];
  const pH = curves.pH[point];
  return [
    gridY({ ticks: [0.25, 0.5, 0.75, 1], stroke: RULE, strokeOpacity: 0.6 }),
    axisY({ ticks: [0, 0.25, 0.5, 0.75, 1], tickFormat: ".0%", tickSize: 0, tickPadding: 10, label: null }),
    ruleY([0], { stroke: MUTED }),
    ruleX(pI, { stroke: MUTED, strokeDasharray: "3 3", insetTop: -20 }),
    text(pI, { x: Number, text: (value: number) => `pI ${decimal(value, 1)}`, frameAnchor: "top", dy: -33 }),
    notable.map((form) =>
      line(form.fractions, {
        x: curves.pH,
        // A curve ends where it meets the axis, so that none paints over it.
        y: form.fractions.map((fraction) => (fraction < 0.001 ? NaN : fraction)),
        stroke: form.colour,
        strokeWidth: form.key === litKey ? 3.5 : 2.25,
        strokeDasharray: form.dash,
        opacity: opacityOf(form),
      }),
    ),
    dot(
      notable.filter(({ fractions }) => fractions[point] >= 0.005),
      { x: pH, y: (form: Form) => form.fractions[point], fill: "colour", stroke: "white", r: 4.5 },
    ),
    text(labelsOf(notable, curves.pH, litKey), {
      x: "pH",
      y: "fraction",
      text: "letter",
      fill: "colour",
      stroke: "white",
      fontWeight: 700,
      fontSize: 13,
      dy: -10,
    }),
  ];
}

/** A letter over the middle of each curve's top. Where two would touch, the lit or the higher one stays. */
function labelsOf(forms: Form[], grid: number[], litKey?: string) {
  const labels: { pH: number; fraction: number; letter?: string; colour: string }[] = [];
  const priority = ({ key, peak }: Form) => (key === litKey ? 2 : peak);
  for (const { fractions, peak, letter, colour } of forms.toSorted((a, b) => priority(b) - priority(a))) {
    const top = grid.filter((_, point) => fractions[point] > 0.97 * peak);
    const pH = Math.max(0.2, Math.min(13.8, (top[0] + top.at(-1)!) / 2));
    const isFree = labels.every(
      (other) => Math.abs(other.pH - pH) > 0.45 || Math.abs(other.fraction - peak) > 0.06,
    );
    if (isFree) labels.push({ pH, fraction: peak, letter, colour });
  }
  return labels;
}
