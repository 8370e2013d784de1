import { useInfiniteQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { request } from "../api/client.js";
import { refreshLibraries } from "../api/mutations.js";
import { chargeStep, counted, decimal } from "../format.js";
import { amend, linkTo, useRoute } from "../route.js";
import { conditionsText, linkedConditions } from "../ui/conditions.js";
import { DeleteButton } from "../ui/delete-button.js";
import { Card } from "../ui/layout.js";
import { Await } from "../ui/states.js";
import { Table, type Column } from "../ui/table.js";
import { Thumbnail } from "../ui/thumbnail.js";
import { MeasurementDialog } from "./measurement-dialog.js";
import { MeasurementsQuery, RemoveMutation, type Library, type Measurement } from "./operations.js";

/** An average's message says what it is. */
const NOTE_TITLES = { AVERAGED: "", CONFLICT: "Conflict.", FAR_FROM_PREDICTION: "Far from the prediction." };

const needsLook = ({ problem, notes }: Measurement) => !!problem || notes.length > 0;

function useMeasurements({ name, size }: Library) {
  return useInfiniteQuery({
    queryKey: ["Measurements", name],
    queryFn: async ({ pageParam: offset, signal }) =>
      (await request(MeasurementsQuery, { name, offset }, signal)).library?.measurements ?? [],
    initialPageParam: 0,
    getNextPageParam: (page, _pages, offset) =>
      page.length > 0 && offset + page.length < size ? offset + page.length : null,
    select: flatten,
  });
}

const flatten = ({ pages }: { pages: Measurement[][] }) => pages.flat();

/** `after` holds each measurement's leave-one-out prediction, by its id. */
export function Measurements({
  library,
  after,
}: {
  library: Library;
  after: ReadonlyMap<number, number | null>;
}) {
  const query = useMeasurements(library);
  const isFlaggedOnly = useRoute().parameters.only === "flagged";
  const [search, setSearch] = useState("");
  const [editing, setEditing] = useState<Measurement | "new">();
  const columns = useMemo(() => columnsOf(library.name, after, setEditing), [library.name, after]);
  const flagged = query.data?.filter(needsLook).length ?? 0;
  const sought = search.trim().toLowerCase();
  const isShown = (row: Measurement) =>
    (!isFlaggedOnly || needsLook(row)) && `${row.name} ${row.smiles}`.toLowerCase().includes(sought);
  return (
    <Card title="Measurements">
      <div className="fields">
        <button onClick={() => setEditing("new")}>Add a measurement…</button>
        <input
          type="text"
          aria-label="Find by name"
          placeholder="Find by name"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        {(flagged > 0 || isFlaggedOnly) && (
          <label>
            <input
              type="checkbox"
              checked={isFlaggedOnly}
              onChange={({ target }) =>
                amend({ only: target.checked ? "flagged" : undefined, page: undefined })
              }
            />{" "}
            Only the {counted(flagged, "row")} with a note
          </label>
        )}
      </div>
      <Await query={query} loading="Loading the measurements" failure="The measurements could not be loaded">
        {(rows) => (
          <>
            {rows.length < library.size && query.hasNextPage && (
              <p className="hint">
                The table, its sorting and its filters cover the first {counted(rows.length, "measurement")}.{" "}
                <button disabled={query.isFetching} onClick={() => void query.fetchNextPage()}>
                  Load more
                </button>
              </p>
            )}
            <Table
              label="Measurements"
              rows={rows.filter(isShown)}
              columns={columns}
              keyOf={({ id }) => id}
            />
          </>
        )}
      </Await>
      {editing && (
        <MeasurementDialog
          library={library.name}
          row={editing === "new" ? undefined : editing}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Card>
  );
}

const numbers = (
  title: string,
  valueOf: (row: Measurement) => number | null | undefined,
): Column<Measurement> => ({
  title,
  className: "number",
  cell: (row) => valueOf(row) != null && decimal(valueOf(row)!),
  sortBy: valueOf,
});

function columnsOf(
  library: string,
  after: ReadonlyMap<number, number | null>,
  edit: (row: Measurement) => void,
): Column<Measurement>[] {
  const hrefOf = (row: Measurement) =>
    linkTo("molecule", { structure: row.smiles, name: row.name, library, ...linkedConditions(row) });
  async function remove({ id }: Measurement) {
    await request(RemoveMutation, { library, id });
    await refreshLibraries();
  }
  return [
    { title: "Structure", cell: (row) => <Thumbnail structure={row.smiles} href={hrefOf(row)} /> },
    {
      title: "Name",
      className: "name",
      cell: (row) => (
        <>
          {row.name && <a href={hrefOf(row)}>{row.name}</a>}
          <p className="hint">{[`id ${row.id}`, conditionsText(row)].filter(Boolean).join(", ")}</p>
        </>
      ),
      sortBy: ({ name }) => name,
    },
    numbers("Measured", ({ pKa }) => pKa),
    numbers("Before", ({ assignment }) => assignment?.raw),
    numbers("After", ({ assignment, id }) => assignment && after.get(id)),
    {
      title: "Assigned to",
      className: "name",
      cell: ({ assignment, problem, notes }) => (
        <>
          {assignment ? (
            `${assignment.group}, ${chargeStep(assignment.fromCharge)}`
          ) : (
            <span className="cause">Not used. {problem}</span>
          )}
          {notes.map(({ code, message }, index) => (
            <p key={index} className={code === "AVERAGED" ? "flag" : "flag warning"}>
              <strong>{NOTE_TITLES[code]}</strong> {message !== problem && message}
            </p>
          ))}
        </>
      ),
      sortBy: ({ assignment }) => assignment?.group,
    },
    {
      title: "Change",
      className: "whole",
      cell: (row) => {
        const subject = `${row.name || row.smiles}, ${decimal(row.pKa)}`;
        return (
          <>
            <button className="quiet" aria-label={`Edit ${subject}`} onClick={() => edit(row)}>
              Edit
            </button>
            <DeleteButton title="Delete this measurement?" subject={subject} onDelete={() => remove(row)}>
              “{subject}” cannot be brought back.
            </DeleteButton>
          </>
        );
      },
    },
  ];
}
