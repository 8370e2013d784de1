/** What a write to a library says of each row that it was sent. */
import { RequestError } from "../errors.js";
import { quote } from "../formats/columns.js";

export interface RowNote {
  readonly position: number;
  readonly name: string;
  readonly message: string;
}

export interface Change {
  readonly measurementId: number;
  readonly name: string;
  readonly property: string;
  readonly value: number;
  readonly previousValue: number;
  readonly previousStructure: string;
}

export interface LeftOut {
  /** Records that have no value. */
  readonly skipped: readonly RowNote[];
  readonly refused: readonly RowNote[];
  readonly ignoredColumns: readonly string[];
}

export interface WriteReport extends LeftOut {
  readonly added: number;
  readonly updated: number;
  readonly unchanged: number;
  readonly changes: readonly Change[];
}

const ROWS_IN_MESSAGE = 20;
const ROWS_IN_DETAILS = 1000;

function refusal(refused: readonly RowNote[], good: number): string {
  const causes = refused
    .slice(0, ROWS_IN_MESSAGE)
    .map(({ position, name, message }) => `Row ${position}${name && ` (${quote(name)})`}: ${message}`);
  return [
    `Nothing was stored: ${refused.length} of ${refused.length + good} rows cannot be used.`,
    ...causes,
    ...(refused.length > causes.length ? [`And ${refused.length - causes.length} more.`] : []),
    ...(good > 0 ? ["With skipBadRows, the good rows are added."] : []),
  ].join(" ");
}

/** Refuses a whole write. `leftOut` has every cause, and `details` as many as suit a response. */
export class BadRowsError extends RequestError {
  override readonly details: RequestError["details"] & Record<string, unknown>;

  constructor(
    readonly leftOut: LeftOut,
    readonly good: number,
  ) {
    const { refused, skipped, ignoredColumns } = leftOut;
    super("BAD_USER_INPUT", refusal(refused, good));
    this.details = {
      good,
      refused: refused.length,
      rows: refused.slice(0, ROWS_IN_DETAILS),
      skipped: skipped.slice(0, ROWS_IN_DETAILS),
      ignoredColumns,
    };
  }
}
