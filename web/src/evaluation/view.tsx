import { useMemo } from "react";
import { useOperation } from "../api/client.js";
import { counted, decimal, signed } from "../format.js";
import { go, linkTo, type Parameters } from "../route.js";
import { CopyButton, ShowQuery } from "../ui/actions.js";
import { Card, Heading } from "../ui/layout.js";
import { Await, Notice } from "../ui/states.js";
import { Table, type Column } from "../ui/table.js";
import { Thumbnail } from "../ui/thumbnail.js";
import { DatasetsQuery, EvaluationQuery, type Evaluation } from "./operations.js";
import { Scatter } from "./scatter.js";
import { Scores } from "./scores.js";

const METHODS = [
  { method: "GNN", label: "Network" },
  { method: "RANDOM_FOREST", label: "Random forest" },
  { method: "DISTANCE_SPECTRUM", label: "Distance spectrum" },
  { method: "NULL_MODEL", label: "Always 7" },
] as const;

export function EvaluationView({ dataset = "example", method: linkedMethod }: Parameters) {
  const { method } = METHODS.find((each) => each.method === linkedMethod) ?? METHODS[0];
  const datasets = useOperation(DatasetsQuery, {}).data?.datasets;
  const variables = { input: { dataset, method } };
  const evaluation = useOperation(EvaluationQuery, variables);
  const chosen = datasets?.find(({ name }) => name === dataset);
  return (
    <>
      <Heading
        title="Evaluation"
        actions={
          <>
            <CopyButton content={() => location.href}>Copy link</CopyButton>
            <ShowQuery operation={EvaluationQuery} variables={variables} />
          </>
        }
      />
      <div className="actions">
        <label>
          Data set{" "}
          <select
            value={dataset}
            onChange={({ target }) => go("evaluation", { dataset: target.value, method })}
          >
            {[...new Set(["example", ...(datasets ?? []).map(({ name }) => name), dataset])].map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <label>
          Method{" "}
          <select
            value={method}
            onChange={({ target }) => go("evaluation", { dataset, method: target.value })}
          >
            {METHODS.map((each) => (
              <option key={each.method} value={each.method}>
                {each.label}
              </option>
            ))}
          </select>
        </label>
        <span className="hint">
          {chosen && `${chosen.credit} (${chosen.licence})`}
          {datasets?.length === 0 && (
            <>
              To add public benchmarks, run <code>protomer datasets pull</code> on the server.
            </>
          )}
        </span>
      </div>
      <Await query={evaluation} loading="Scoring" failure="This data set could not be scored">
        {({ evaluate }) => <Results evaluation={evaluate} fileName={`${dataset}-${method.toLowerCase()}`} />}
      </Await>
    </>
  );
}

function rowsOf({ molecules }: Evaluation) {
  return molecules.flatMap(({ name, smiles, values }, molecule) => {
    const href = linkTo("molecule", { structure: smiles, name });
    return values
      .filter(({ status }) => status !== "SURPLUS")
      .map((value, index) => ({ ...value, key: `${molecule} ${index}`, name: name || smiles, smiles, href }));
  });
}

const COLUMNS: Column<ReturnType<typeof rowsOf>[number]>[] = [
  { title: "Structure", cell: ({ smiles, href }) => <Thumbnail structure={smiles} href={href} /> },
  {
    title: "Name",
    className: "name",
    cell: ({ name, href }) => <a href={href}>{name}</a>,
    sortBy: ({ name }) => name,
  },
  {
    title: "Group",
    cell: ({ siteType, kind }) => siteType ?? kind,
    sortBy: ({ siteType, kind }) => siteType ?? kind,
  },
  {
    title: "Measured",
    className: "number",
    cell: ({ measured }) => decimal(measured!),
    sortBy: ({ measured }) => measured,
  },
  {
    title: "Predicted",
    className: "number",
    cell: ({ predicted }) => (predicted == null ? "none" : decimal(predicted)),
    sortBy: ({ predicted }) => predicted,
  },
  {
    title: "Error",
    className: "number",
    cell: ({ error }) => error != null && signed(error, 2),
    sortBy: ({ error }) => error && Math.abs(error),
  },
];

function Results({ evaluation, fileName }: { evaluation: Evaluation; fileName: string }) {
  const { trainedOn, molecules, failures } = evaluation;
  const rows = useMemo(() => rowsOf(evaluation), [evaluation]);
  const pairs = useMemo(
    () =>
      rows.flatMap(({ measured, predicted, ...row }) =>
        measured != null && predicted != null ? { ...row, measured, predicted } : [],
      ),
    [rows],
  );
  return (
    <>
      {trainedOn > 0 && (
        <Notice warning>
          The method was trained on {trainedOn} of these {counted(molecules.length, "molecule")}, which
          flatters its scores.
        </Notice>
      )}
      <div className="columns">
        <Scatter pairs={pairs} fileName={fileName} caption={{ title: fileName, notes: [] }} />
        <Scores evaluation={evaluation} />
      </div>
      <Card title="Values">
        <Table label="Values" rows={rows} columns={COLUMNS} keyOf={({ key }) => key} defaultSort="-Error" />
      </Card>
      {failures.length > 0 && (
        <Card title="Not scored">
          {failures.map(({ name, message }, index) => (
            <p key={index} className="cause">
              {name && <strong>{name}: </strong>}
              {message}
            </p>
          ))}
        </Card>
      )}
    </>
  );
}
