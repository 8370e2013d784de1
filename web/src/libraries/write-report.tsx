import { useMutationState } from "@tanstack/react-query";
import { ApiError } from "../api/client.js";
import { dismiss } from "../api/mutations.js";
import { counted, decimal } from "../format.js";
import { Card } from "../ui/layout.js";
import { Failure, Notice } from "../ui/states.js";
import type { Library, RowNote, Written } from "./operations.js";
import { PROPERTIES } from "./property.js";

/** The start of the key of each mutation that gives a `Written`. */
export const WRITES = ["measurements"];

/** What became of each row that was last sent to a library. */
export function WriteReport({ library }: { library: Library }) {
  const writes = useMutationState({
    filters: { mutationKey: WRITES, status: "success" },
    select: ({ state }) => state.data as Written,
  });
  const report = writes.findLast(({ id }) => id === library.id)?.report;
  if (!report) return null;
  const { added, updated, unchanged, changes, skipped, refused, ignoredColumns } = report;
  const counts = Object.entries({
    added,
    updated,
    unchanged,
    skipped: skipped.length,
    refused: refused.length,
  })
    .filter(([outcome, count]) => count > 0 || outcome === "added")
    .map(([outcome, count]) => `${count.toLocaleString("en")} ${outcome}`);
  return (
    <Card
      title={<span role="status">{counts.join(", ")}</span>}
      actions={
        <button className="quiet" onClick={() => dismiss(WRITES)}>
          Dismiss
        </button>
      }
    >
      <IgnoredColumns names={ignoredColumns} />
      <Lines
        title="Updated"
        lines={changes.map(({ name, property, previousValue, value }) => ({
          subject: `${name || "No name"}, ${PROPERTIES[property]}`,
          text:
            previousValue === value
              ? `${decimal(value)}, with other details`
              : `${decimal(previousValue)} → ${decimal(value)}`,
        }))}
      />
      <RowNotes title="Refused" rows={refused} />
      <RowNotes title="Skipped" rows={skipped} />
    </Card>
  );
}

/** What the server adds to its error when only some rows are at fault. */
interface BadRows {
  rows: RowNote[];
  refused: number;
  good: number;
  skipped?: RowNote[];
  ignoredColumns?: string[];
}

export function badRowsOf(error: Error): BadRows | undefined {
  return error instanceof ApiError && "good" in error.details ? (error.details as BadRows) : undefined;
}

interface RefusalProps {
  error: Error;
  onAddGood: () => void;
  onDismiss: () => void;
}

export function Refusal({ error, onAddGood, onDismiss }: RefusalProps) {
  const bad = badRowsOf(error);
  if (!bad) return <Failure title="The file was not added" error={error} />;
  const { rows, refused, good, skipped = [], ignoredColumns = [] } = bad;
  return (
    <>
      <div className="notice failure" role="alert">
        <strong>Nothing was added, as {counted(refused, "row")} cannot be used.</strong>
        <div className="actions">
          {good > 0 && <button onClick={onAddGood}>Add the {counted(good, "good row")}</button>}
          <button onClick={onDismiss}>Dismiss</button>
        </div>
      </div>
      <IgnoredColumns names={ignoredColumns} />
      <RowNotes title={rows.length < refused ? `The first ${rows.length} refused` : "Refused"} rows={rows} />
      <RowNotes title="Skipped" rows={skipped} />
    </>
  );
}

export function IgnoredColumns({ names }: { names: readonly string[] }) {
  if (names.length === 0) return null;
  return (
    <Notice warning>
      Not read: {names.map((name) => `“${name}”`).join(", ")}. To read one, name it as the value column and
      send the file again.
    </Notice>
  );
}

function RowNotes({ title, rows }: { title: string; rows: readonly RowNote[] }) {
  const lines = rows.map(({ position, name, message }) => ({
    subject: name ? `${name} (line ${position})` : `Line ${position}`,
    text: message,
  }));
  return <Lines title={title} lines={lines} />;
}

export function Lines({
  title,
  lines,
}: {
  title: string;
  lines: readonly { subject: string; text: string }[];
}) {
  if (lines.length === 0) return null;
  return (
    <div className="lines">
      <h3>{title}</h3>
      <ul aria-label={title} tabIndex={0}>
        {lines.map(({ subject, text }, index) => (
          <li key={index}>
            <strong>{subject}</strong>: {text}
          </li>
        ))}
      </ul>
    </div>
  );
}
