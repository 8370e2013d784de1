import type { DropReason, Identity, Measurement, ParentIdentity, Standardise } from "./measurement.js";

/** From superacids to alkanes. A value outside is another quantity, or has lost its decimal mark. */
const LOWEST_PKA = -25;
const HIGHEST_PKA = 60;
/** More than the largest molecule that is accepted could carry. */
export const LARGEST_CHARGE = 100;

export interface Rejection {
  reason: DropReason;
  message: string;
}

/** Errors with a code describe the input; any other is a fault of ours and must not pass for bad data. */
function attempt<T>(action: () => T): T | Error {
  try {
    return action();
  } catch (error) {
    if (error instanceof Error && "code" in error) return error;
    throw error;
  }
}

function chargeOfForms(forms: string[], standardise: Standardise<ParentIdentity>): number | undefined {
  for (const form of forms) {
    const standard = attempt(() => standardise(form));
    if (!(standard instanceof Error)) return standard.charge;
  }
  return undefined;
}

function stepOf(row: Measurement, standardise: Standardise<ParentIdentity>): number | undefined | Rejection {
  if (row.fromCharge != null || !row.protonated || !row.deprotonated) return row.fromCharge ?? undefined;
  const from = chargeOfForms(row.protonated, standardise);
  const to = chargeOfForms(row.deprotonated, standardise);
  if (from === undefined || to === undefined) {
    return {
      reason: "BAD_STEP",
      message: "The protonated or the deprotonated form is not a usable structure.",
    };
  }
  if (from - to === 1) return from;
  return {
    reason: "BAD_STEP",
    message: `The protonated form has charge ${from} and the deprotonated form ${to}; expected ${from - 1}.`,
  };
}

/** The part of curation that needs chemistry. Rows are independent, so it can be spread over workers. */
export function identify<Parent extends ParentIdentity>(
  row: Measurement,
  standardise: Standardise<Parent>,
): Identity<Parent> | Rejection {
  if (!(row.pKa >= LOWEST_PKA && row.pKa <= HIGHEST_PKA)) {
    return {
      reason: "BAD_VALUE",
      message: `A pKa lies between ${LOWEST_PKA} and ${HIGHEST_PKA}; got ${row.pKa}.`,
    };
  }
  if (
    row.fromCharge != null &&
    !(Number.isInteger(row.fromCharge) && Math.abs(row.fromCharge) <= LARGEST_CHARGE)
  ) {
    return {
      reason: "BAD_STEP",
      message: `fromCharge is a whole charge within ±${LARGEST_CHARGE}; got ${row.fromCharge}.`,
    };
  }
  const standard = attempt(() => standardise(row.structure));
  if (standard instanceof Error) return { reason: "BAD_STRUCTURE", message: standard.message };

  const fromCharge = stepOf(row, (form) => (form === row.structure ? standard : standardise(form)));
  if (typeof fromCharge === "object") return fromCharge;

  const parentAtom =
    row.atomIndex == null ? undefined : Array.from(standard.callerAtoms).indexOf(row.atomIndex);
  if (parentAtom === -1) {
    return {
      reason: "BAD_ATOM",
      message: `Atom ${row.atomIndex} (counting from 0) is not a heavy atom of the molecule without its salt.`,
    };
  }
  return { parent: standard.parent, fromCharge, parentAtom };
}
