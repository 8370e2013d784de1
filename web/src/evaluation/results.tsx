import { useMutation } from "@tanstack/react-query";
import { useMemo } from "react";
import { request } from "../api/client.js";
import { counted, decimal, pHText, signed } from "../format.js";
import { PROPERTIES } from "../libraries/property.js";
import { IgnoredColumns, Lines } from "../libraries/write-report.js";
import { linkTo } from "../route.js";
import { linkedConditions } from "../ui/conditions.js";
import { Card } from "../ui/layout.js";
import { saveFile } from "../ui/save.js";
import { Failure, Notice } from "../ui/states.js";
import { Table, type Column } from "../ui/table.js";
import { Thumbnail } from "../ui/thumbnail.js";
import { RowsQuery, type Evaluation } from "./operations.js";
import { Scatter } from "./scatter.js";
import { Scores } from "./scores.js";
import { inputFor, labelOf, titleOf, type Method, type Source } from "./source.js";

function rowsOf({ molecules, property }: Evaluation) {
  return molecules.flatMap(({ name, smiles, values }, molecule) =>
    values
      .filter(({ status }) => status !== "SURPLUS")
      .map((value, index) => {
        const measurement = {
          measured: String(value.measured),
          step: value.fromCharge?.toString(),
          of: PROPERTIES[property] + (value.pH == null ? "" : ` at pH ${pHText(value.pH)}`),
          pH: value.pH?.toString(),
          ...linkedConditions(value),
        };
        const href = linkTo("molecule", { structure: smiles, name, ...measurement });
        return { ...value, key: `${molecule} ${index}`, name: name || smiles, smiles, href };
      }),
  );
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
    cell: ({ siteType, kind, pH }) => (pH == null ? (siteType ?? kind) : `pH ${pHText(pH)}`),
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
    isHighestFirst: true,
  },
];

export function Results({
  evaluation,
  source,
  method,
}: {
  evaluation: Evaluation;
  source: Source;
  method: Method;
}) {
  const { trainedOn, molecules, failures, outliers, sampledFrom, ignoredColumns, count, rmse, uncorrected } =
    evaluation;
  const fileName = `${titleOf(source)}-${method.toLowerCase()}`;
  const caption = {
    title: `${titleOf(source)}: ${labelOf(method).toLowerCase()}${uncorrected ? ", corrected" : ""}`,
    notes: [`RMSE ${decimal(rmse)} over ${counted(count, "value")}. The band is ±1 unit.`],
  };
  const download = useMutation({
    mutationFn: async () => {
      const { evaluate } = await request(RowsQuery, { input: inputFor(source, method) });
      saveFile(`${fileName}.csv`, evaluate.csv);
    },
  });
  const unscored = [...failures, ...outliers].map(({ name, message }) => ({
    subject: name || "No name",
    text: message,
  }));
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
      {sampledFrom != null && (
        <Notice>These scores are of a sample of the library’s {counted(sampledFrom, "value")}.</Notice>
      )}
      <IgnoredColumns names={ignoredColumns} />
      <div className="columns">
        <Scatter
          quantity={PROPERTIES[evaluation.property]}
          pairs={pairs}
          fileName={fileName}
          caption={caption}
        />
        <Scores evaluation={evaluation} />
      </div>
      <Card
        title="Values"
        actions={
          <button className="quiet" disabled={download.isPending} onClick={() => download.mutate()}>
            Download CSV
          </button>
        }
      >
        {download.error && <Failure title="The download failed" error={download.error} />}
        <Table label="Values" rows={rows} columns={COLUMNS} keyOf={({ key }) => key} defaultSort="-Error" />
      </Card>
      {unscored.length > 0 && (
        <Card title="Not scored">
          <Lines title={counted(unscored.length, "row")} lines={unscored} />
        </Card>
      )}
    </>
  );
}
