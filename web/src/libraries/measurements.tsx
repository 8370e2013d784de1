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
import { LipophilicityDialog } from "./lipophilicity-dialog.js";
import {
  RemoveMutation,
  type Library,
  type Lipophilicity,
  type Measurement,
  type Row,
} from "./operations.js";
import { PKaDialog } from "./pka-dialog.js";
import { PropertyChoice, type Property } from "./property.js";
import type { useRows } from "./rows.js";

/** An average's message says what it is. */
const NOTE_TITLES = { AVERAGED: "", CONFLICT: "Conflict.", FAR_FROM_PREDICTION: "Far from the prediction." };

const needsLook = ({ problem, notes }: Row) => !!problem || notes.length > 0;

interface Props {
  library: Library;
  query: ReturnType<typeof useRows>;
  property: Property;
  /** Each measurement's leave-one-out prediction, by its id. */
  after: ReadonlyMap<number, number | null>;
}

export function Measurements({ library, query, property, after }: Props) {
  const rows: Row[] = query.data?.[property] ?? [];
  const isFlaggedOnly = useRoute().parameters.only === "flagged";
  const [search, setSearch] = useState("");
  const [editing, setEditing] = useState<Row | "new">();
  const columns = useMemo(
    () => columnsOf(library.name, property, after, setEditing),
    [library.name, property, after],
  );
  const flagged = rows.filter(needsLook).length;
  const edited = editing === "new" ? undefined : editing;
  const dialog = { library: library.name, onClose: () => setEditing(undefined) };
  const sought = search.trim().toLowerCase();
  const isShown = (row: Row) =>
    (!isFlaggedOnly || needsLook(row)) && `${row.name} ${row.smiles}`.toLowerCase().includes(sought);
  return (
    <Card title="Measurements">
      <div className="fields">
        <PropertyChoice property={property} countOf={(each) => query.data?.[each].length ?? 0} />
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
        {() => (
          <>
            {query.hasNextPage && (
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
      {editing &&
        (property === "PKA" ? (
          <PKaDialog {...dialog} row={edited as Measurement | undefined} />
        ) : (
          <LipophilicityDialog {...dialog} property={property} row={edited as Lipophilicity | undefined} />
        ))}
    </Card>
  );
}

const numbers = (title: string, valueOf: (row: Row) => number | null | undefined): Column<Row> => ({
  title,
  className: "number",
  cell: (row) => valueOf(row) != null && decimal(valueOf(row)!),
  sortBy: valueOf,
});

function columnsOf(
  library: string,
  property: Property,
  after: ReadonlyMap<number, number | null>,
  edit: (row: Row) => void,
): Column<Row>[] {
  const hrefOf = (row: Row) =>
    linkTo("molecule", {
      structure: row.smiles,
      name: row.name,
      library,
      pH: "pH" in row ? row.pH?.toString() : undefined,
      ...linkedConditions(row),
    });
  async function remove({ id }: Row) {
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
    ...(property === "LOG_D" ? [numbers("pH", (row) => ("pH" in row ? row.pH : null))] : []),
    numbers("Measured", ({ value }) => value),
    numbers("Before", (row) => ("raw" in row ? row.raw : row.assignment?.raw)),
    numbers("After", ({ problem, id }) => (problem ? null : after.get(id))),
    {
      title: property === "PKA" ? "Assigned to" : "Notes",
      className: "name",
      cell: ({ problem, notes, ...row }) => (
        <>
          {"assignment" in row &&
            row.assignment &&
            `${row.assignment.group}, ${chargeStep(row.assignment.fromCharge)}`}
          {problem && <span className="cause">Not used. {problem}</span>}
          {notes.map(({ code, message }, index) => (
            <p key={index} className={code === "AVERAGED" ? "flag" : "flag warning"}>
              <strong>{NOTE_TITLES[code]}</strong> {message !== problem && message}
            </p>
          ))}
        </>
      ),
      sortBy: (row) => ("assignment" in row ? row.assignment?.group : row.notes.at(0)?.code),
    },
    {
      title: "Change",
      className: "whole",
      cell: (row) => {
        const subject = `${row.name || row.smiles}, ${decimal(row.value)}`;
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
