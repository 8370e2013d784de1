import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { request } from "../api/client.js";
import type { VariablesOf } from "../api/graphql.js";
import { refreshLibraries } from "../api/mutations.js";
import { chargeStep, decimal } from "../format.js";
import { numbersOf } from "../ui/conditions.js";
import { AddMutation, UpdateMutation, type Measurement } from "./operations.js";
import { RowDialog } from "./row-dialog.js";
import { WRITES } from "./write-report.js";

type Input = VariablesOf<typeof AddMutation>["measurement"];

interface Props {
  library: string;
  row?: Measurement;
  onClose: () => void;
}

/** The choice that stands for a row's own atom. The others are "", a kind, or a charge. */
const BY_ATOM = "atom";

const choiceOf = (row?: Measurement) =>
  String(row?.fromCharge ?? (row?.atomIndex != null ? BY_ATOM : (row?.kind ?? "")));

export function PKaDialog({ library, row, onClose }: Props) {
  const [structure, setStructure] = useState(row?.structure ?? "");
  // A row's steps and atom mean nothing in another structure.
  const same = structure === row?.structure ? row : undefined;
  const [choice, setChoice] = useState(choiceOf(row));
  const choices = [
    ["", "whichever fits best"],
    ["ACID", "an acid’s, whichever fits best"],
    ["BASE", "a base’s, whichever fits best"],
    ...(same?.steps ?? []).map(({ fromCharge, group, raw }) => [
      String(fromCharge),
      `${group}, ${chargeStep(fromCharge)}, predicted ${decimal(raw)}`,
    ]),
  ];
  if (same && !choices.some(([value]) => value === choiceOf(same)))
    choices.push([choiceOf(same), "as its file gave it"]);
  const chosen = choices.some(([value]) => value === choice) ? choice : "";

  const saving = useMutation({
    mutationKey: [...WRITES, "row"],
    mutationFn: async (measurement: Input) =>
      row
        ? (await request(UpdateMutation, { library, id: row.id, measurement })).updateMeasurement
        : (await request(AddMutation, { library, measurement })).addMeasurements,
    onSuccess: refreshLibraries,
  });

  function stepOf(): Partial<Input> {
    if (same && chosen === choiceOf(same))
      return { fromCharge: same.fromCharge, atomIndex: same.atomIndex, kind: same.kind };
    if (chosen === "ACID" || chosen === "BASE") return { kind: chosen };
    return chosen ? { fromCharge: Number(chosen) } : {};
  }
  function save({ name, value, ...conditions }: Record<string, string>) {
    const measurement = {
      name: name.trim(),
      structure,
      pKa: Number(value),
      ...stepOf(),
      ...numbersOf(conditions),
    };
    saving.mutate(measurement, { onSuccess: onClose });
  }

  return (
    <RowDialog
      {...{ row, structure, saving, onClose }}
      valueLabel="Measured pKa"
      onStructure={setStructure}
      onSave={save}
    >
      <label>
        Step
        <select value={chosen} onChange={({ target }) => setChoice(target.value)}>
          {choices.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      </label>
    </RowDialog>
  );
}
