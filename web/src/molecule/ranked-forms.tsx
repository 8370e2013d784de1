import { counted, decimal, percent, signed } from "../format.js";
import { Card } from "../ui/layout.js";
import { Structure } from "../ui/structure.js";
import { NOTABLE, rankedAt, SCATTERED, spotlightEvents, type Form, type Spotlight } from "./forms.js";
import { MAX_FORMS, type Prediction } from "./operations.js";

interface Props {
  molecule: Prediction;
  forms: Form[];
  point: number;
  spotlight: Spotlight;
}

export function RankedForms({ molecule: { curves, microstateCount }, forms, point, spotlight }: Props) {
  const { ranked, others } = rankedAt(forms, point);
  return (
    <Card title={`Forms at pH ${decimal(curves.pH[point], 1)}`}>
      {others >= SCATTERED && (
        <p>
          No one form stands for this molecule. By charge:{" "}
          {curves.charges
            .filter(({ fractions }) => fractions[point] >= NOTABLE)
            .map(({ charge, fractions }) => `${signed(charge)} holds ${percent(fractions[point])}`)
            .join(", ")}
          .
        </p>
      )}
      <ol className="forms">
        {ranked.map(({ form, fraction }) => (
          <li key={form.key}>
            <button
              className={form.key === spotlight.key ? "form lit" : "form"}
              {...spotlightEvents(spotlight, form.key)}
            >
              <span className="caption">
                <span className="letter" style={{ background: form.colour }}>
                  {form.letter}
                </span>
                <strong>{percent(fraction)}</strong>
                <span>
                  charge {signed(form.charge)}
                  {form.multiplicity > 1 && ` · ×${form.multiplicity}`}
                </span>
              </span>
              <span className="bar">
                <span style={{ width: `${100 * fraction}%`, background: form.colour }} />
              </span>
              <Structure svg={form.svg} alt={form.smiles} />
            </button>
          </li>
        ))}
      </ol>
      <p className="hint">
        Select a form to copy or save it.
        {ranked.some(({ form }) => form.multiplicity > 1) &&
          " × counts equivalent arrangements, all in one share."}
        {others >= 0.005 && ` Other forms hold ${percent(others)} together.`}
        {microstateCount > MAX_FORMS &&
          ` Of ${counted(microstateCount, "form")} that reach 1%, this page has ${MAX_FORMS}: the main one of each charge, then those with the highest peaks.`}
      </p>
    </Card>
  );
}
