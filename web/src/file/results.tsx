import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { counted, pHText, signed } from "../format.js";
import { amend, linkTo, useRoute } from "../route.js";
import { Card } from "../ui/layout.js";
import { Await } from "../ui/states.js";
import { Estimate, PKaValue, strongestFirst } from "../ui/structure.js";
import { Table, type Column } from "../ui/table.js";
import { Thumbnail } from "../ui/thumbnail.js";
import { fetchResults, settingsOf, type Job, type Result } from "./operations.js";

export function Results({ job }: { job: Job }) {
  const query = useQuery({
    queryKey: ["AllResults", job.id, job.done],
    queryFn: ({ signal }) => fetchResults(job, signal),
    staleTime: Infinity,
  });
  const isFailedOnly = useRoute().parameters.only === "failed";
  const columns = useMemo(() => columnsOf(job), [job]);
  const filter = (
    <label>
      <input
        type="checkbox"
        checked={isFailedOnly}
        onChange={({ target }) => amend({ only: target.checked ? "failed" : undefined, page: undefined })}
      />{" "}
      Only the failed rows
    </label>
  );
  return (
    <Card
      title={`${(job.done - job.failed).toLocaleString("en")} predicted, ${job.failed.toLocaleString("en")} failed`}
      actions={job.failed > 0 && filter}
    >
      <Await query={query} loading="Loading the results" failure="The results could not be loaded">
        {(rows) => (
          <>
            {rows.length < job.done && (
              <p className="hint">
                The table, its sorting and its filter cover the first {counted(rows.length, "record")}. The
                download has them all.
              </p>
            )}
            <Table
              label="Results"
              rows={isFailedOnly ? rows.filter(({ error }) => error) : rows}
              columns={isFailedOnly ? [LINE, NAME, NOTES] : columns}
              keyOf={({ index }) => index}
            />
          </>
        )}
      </Await>
    </Card>
  );
}

const LINE: Column<Result> = { title: "Line", cell: ({ line }) => line, sortBy: ({ line }) => line };
const NAME: Column<Result> = {
  title: "Name",
  className: "name",
  cell: ({ name }) => name,
  sortBy: ({ name }) => name,
};
const NOTES: Column<Result> = {
  title: "Notes",
  className: "name",
  cell: ({ error, molecule }) =>
    error ? (
      <span className="cause">Failed. {error.message}</span>
    ) : (
      <span className="hint">{molecule?.warnings.map(({ message }) => message).join(" ")}</span>
    ),
  sortBy: ({ error, molecule }) => (error ? 0 : molecule?.warnings.length ? 1 : undefined),
};

function valuesColumn(title: string, kind: "ACID" | "BASE"): Column<Result> {
  const valuesOf = ({ molecule }: Result) => strongestFirst(molecule?.macroPKas ?? [], kind);
  return {
    title,
    cell: (row) => valuesOf(row).map((step, index) => <PKaValue key={index} {...step} />),
    sortBy: (row) => valuesOf(row).at(0)?.value,
    isHighestFirst: kind === "BASE",
  };
}

function columnsOf(job: Job): Column<Result>[] {
  const { pH, ...settings } = settingsOf(job);
  const structure = ({ name, molecule }: Result) =>
    molecule && (
      <Thumbnail
        structure={molecule.smiles}
        href={linkTo("molecule", { structure: molecule.smiles, name, pH, ...settings })}
        // The picture's values would be uncorrected, and at the default conditions.
        labelled={!Object.values(settings).some(Boolean)}
      />
    );
  return [
    LINE,
    { title: "Structure", cell: structure },
    NAME,
    valuesColumn("Acidic pKa", "ACID"),
    valuesColumn("Basic pKa", "BASE"),
    {
      title: `Charge at pH ${pHText(job.pH)}`,
      className: "number",
      cell: ({ molecule }) => molecule && signed(molecule.netCharge, 2),
      sortBy: ({ molecule }) => molecule?.netCharge,
    },
    {
      title: "logD",
      className: "number",
      cell: ({ molecule }) => molecule?.logD && <Estimate {...molecule.logD} />,
      sortBy: ({ molecule }) => molecule?.logD?.value,
    },
    NOTES,
  ];
}
