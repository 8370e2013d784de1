import { chargeStep, decimal, signed } from "../format.js";
import { Notice } from "../ui/states.js";
import type { Prediction } from "./operations.js";

interface Props {
  molecule: Prediction;
  measured: string | undefined;
  /** In words, such as "logD at pH 7.4". */
  of?: string;
  /** The charge before the proton leaves. */
  step: string | undefined;
}

/** The value that an evaluation's link brought along, beside the prediction for its step. */
export function MeasuredValue({ molecule, measured, of = "pKa", step }: Props) {
  const value = Number(measured);
  if (!Number.isFinite(value)) return null;
  const predicted = molecule.macroPKas.find(({ fromCharge }) => String(fromCharge) === step);
  return (
    <Notice>
      <strong>
        Measured {of}: {decimal(value)}.
      </strong>
      {predicted &&
        ` The ${predicted.site.group} (${chargeStep(predicted.fromCharge)}) is predicted here at ${decimal(predicted.value)}, an error of ${signed(predicted.value - value, 2)}.`}
    </Notice>
  );
}
