import { decimal, signed } from "../format.js";
import type { Property } from "../libraries/property.js";
import { amend } from "../route.js";
import { Card } from "../ui/layout.js";
import type { Evaluation } from "./operations.js";
import { labelOf, METHODS, useEvaluation, type Method, type Source } from "./source.js";

const HEADINGS = ["Values", "RMSE", "MAE", "Bias", "Within 1 unit"];

interface Props {
  source: Source;
  chosen: Method;
  /** The others wait for the chosen method, which the rest of the page shows. */
  areOthersDue: boolean;
  /** Once it is known. Only the network predicts logD and logP. */
  property: Property | undefined;
}

export function Methods({ source, chosen, areOthersDue, property = "PKA" }: Props) {
  const methods: Method[] = property === "PKA" ? (Object.keys(METHODS) as Method[]) : ["GNN"];
  return (
    <Card title="Methods">
      <div className="scrolls">
        <table className="methods">
          <thead>
            <tr>
              <th>Show</th>
              {HEADINGS.map((heading) => (
                <th key={heading} className="number">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {methods.map((method) => (
              <MethodRows
                key={method}
                source={source}
                method={method}
                isChosen={method === chosen}
                isDue={areOthersDue}
              />
            ))}
          </tbody>
        </table>
      </div>
      <p className="hint">Each method is scored on the values that it can predict, so mind their number.</p>
    </Card>
  );
}

function MethodRows({
  source,
  method,
  isChosen,
  isDue,
}: {
  source: Source;
  method: Method;
  isChosen: boolean;
  isDue: boolean;
}) {
  const { data, error } = useEvaluation(source, method, isChosen || isDue);
  return (
    <>
      <tr>
        <td>
          <label>
            <input
              type="radio"
              name="method"
              checked={isChosen}
              onChange={() => amend({ method, page: undefined })}
            />{" "}
            {labelOf(method)}
            {data?.uncorrected && ", corrected"}
          </label>
        </td>
        {data ? (
          <Cells scores={data} />
        ) : (
          <td className="hint" colSpan={HEADINGS.length}>
            {error ? (isChosen ? "No score" : error.message) : "Scoring…"}
          </td>
        )}
      </tr>
      {data?.uncorrected && (
        <tr>
          <td className="indented">without the correction</td>
          <Cells scores={data.uncorrected} />
        </tr>
      )}
    </>
  );
}

function Cells({
  scores: { count, rmse, mae, bias, shares },
}: {
  scores: NonNullable<Evaluation["uncorrected"]>;
}) {
  const cells = [
    count.toLocaleString("en"),
    decimal(rmse),
    decimal(mae),
    signed(bias, 2),
    `${Math.round(100 * shares.within1)}%`,
  ];
  return cells.map((text, index) => (
    <td key={index} className="number">
      {text}
    </td>
  ));
}
