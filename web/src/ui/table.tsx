import { useMemo, type ReactNode } from "react";
import { amend, useRoute } from "../route.js";
import { pageOf, Pager } from "./pager.js";

const PAGE_SIZE = 25;
const collator = new Intl.Collator("en", { numeric: true });

export interface Column<Row> {
  /** Also names the column in a link. */
  title: string;
  cell: (row: Row) => ReactNode;
  /** Rows without a value go last, in either direction. */
  sortBy?: (row: Row) => string | number | null | undefined;
  /** Whether the first click puts the highest value first. */
  isHighestFirst?: boolean;
  className?: "number" | "name" | "whole";
}

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  keyOf: (row: Row) => string | number;
  /** A column's title, after a minus sign for descending order. */
  defaultSort?: string;
}

/** Sorted and paged as the link says, so a view has at most one. */
export function Table<Row>({ label, rows, columns, keyOf, defaultSort = "" }: Props<Row>) {
  const { sort = defaultSort, page: linkedPage } = useRoute().parameters;
  const isDescending = sort.startsWith("-");
  const sortColumn = columns.find(({ title }) => title === sort.replace(/^-/, ""));
  const sortBy = sortColumn?.sortBy;
  const ordered = useMemo(
    () => (sortBy ? sorted(rows, sortBy, isDescending) : rows),
    [rows, sortBy, isDescending],
  );
  const pages = Math.ceil(rows.length / PAGE_SIZE);
  const page = pageOf(linkedPage, pages);
  return (
    <>
      <div className="scrolls" role="group" aria-label={label} tabIndex={0}>
        <table aria-label={label}>
          <thead>
            <tr>
              {columns.map((column) => {
                const { title, className } = column;
                const order = column !== sortColumn ? undefined : isDescending ? "descending" : "ascending";
                const descendsNext = order ? !isDescending : column.isHighestFirst;
                const onClick = () => amend({ sort: descendsNext ? `-${title}` : title, page: undefined });
                return (
                  <th key={title} className={className} aria-sort={order}>
                    {column.sortBy ? (
                      <button className="quiet" onClick={onClick}>
                        {title} <span aria-hidden>{order ? (isDescending ? "↓" : "↑") : "↕"}</span>
                      </button>
                    ) : (
                      title
                    )}
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {ordered.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE).map((row) => (
              <tr key={keyOf(row)}>
                {columns.map(({ title, className, cell }) => (
                  <td key={title} className={className}>
                    {cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length === 0 && <p className="hint">No rows.</p>}
      <Pager page={page} pages={pages} />
    </>
  );
}

function sorted<Row>(
  rows: readonly Row[],
  sortBy: NonNullable<Column<Row>["sortBy"]>,
  isDescending: boolean,
) {
  const keyed = rows.map((row) => ({ row, key: sortBy(row) ?? "" }));
  const compare = (a: string | number, b: string | number) =>
    typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b));
  return keyed
    .sort(
      (a, b) =>
        Number(a.key === "") - Number(b.key === "") || compare(a.key, b.key) * (isDescending ? -1 : 1),
    )
    .map(({ row }) => row);
}
