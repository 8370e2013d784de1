import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { request } from "../api/client.js";
import type { VariablesOf } from "../api/graphql.js";
import { refreshLibraries } from "../api/mutations.js";
import { chargeStep, decimal } from "../format.js";
import { CONDITION_LIMITS, numbersOf } from "../ui/conditions.js";
import { Dialog } from "../ui/layout.js";
import { Failure } from "../ui/states.js";
import { AddMutation, UpdateMutation, type Measurement } from "./operations.js";
import { badRowsOf, WRITES } from "./write-report.js";

type Input = VariablesOf<typeof AddMutation>["measurement"];

interface Props {
  library: string;
  /** Without one, the dialog adds a measurement. */
  row?: Measurement;
  onClose: () => void;
}

/** The choice that stands for a row's own atom. The others are "", a kind, or a charge. */
const BY_ATOM = "atom";

const choiceOf = (row?: Measurement) =>
  String(row?.fromCharge ?? (row?.atomIndex != null ? BY_ATOM : (row?.kind ?? "")));

export function MeasurementDialog({ library, row, onClose }: Props) {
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

  const adding = useMutation({
    mutationKey: [...WRITES, "row"],
    mutationFn: async (measurement: Input) =>
      (await request(AddMutation, { library, measurement })).addMeasurements,
    onSuccess: refreshLibraries,
  });
  const updating = useMutation({
    mutationFn: (measurement: Input) => request(UpdateMutation, { library, id: row!.id, measurement }),
    onSuccess: refreshLibraries,
  });
  const { error, isPending } = row ? updating : adding;

  function stepOf(): Partial<Input> {
    if (same && chosen === choiceOf(same))
      return { fromCharge: same.fromCharge, atomIndex: same.atomIndex, kind: same.kind };
    if (chosen === "ACID" || chosen === "BASE") return { kind: chosen };
    return chosen ? { fromCharge: Number(chosen) } : {};
  }
  function save(form: HTMLFormElement) {
    const { name, pKa, ...conditions } = Object.fromEntries(new FormData(form)) as Record<string, string>;
    const measurement = {
      name: name.trim(),
      structure,
      pKa: Number(pKa),
      ...stepOf(),
      ...numbersOf(conditions),
    };
    (row ? updating : adding).mutate(measurement, { onSuccess: onClose });
  }

  return (
    <Dialog title={row ? "Edit a measurement" : "Add a measurement"} onClose={onClose}>
      {/* A form's `action` would empty the fields when the server refuses them. */}
      <form
        className="stacked"
        onSubmit={(event) => {
          event.preventDefault();
          save(event.currentTarget);
        }}
      >
        <label>
          Name <input name="name" type="text" defaultValue={row?.name} />
        </label>
        <label>
          Structure
          <textarea
            required
            rows={2}
            spellCheck={false}
            placeholder="SMILES or molblock"
            value={structure}
            onChange={({ target }) => setStructure(target.value)}
          />
        </label>
        <div className="row">
          <label>
            Measured pKa <input name="pKa" type="number" step="any" required defaultValue={row?.pKa} />
          </label>
          <label>
            Temperature, °C
            <input
              name="temperature"
              type="number"
              step="any"
              {...CONDITION_LIMITS.temperature}
              defaultValue={row?.temperature ?? ""}
            />
          </label>
          <label>
            Ionic strength, M
            <input
              name="ionicStrength"
              type="number"
              step="any"
              {...CONDITION_LIMITS.ionicStrength}
              defaultValue={row?.ionicStrength ?? ""}
            />
          </label>
        </div>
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
        <div className="actions">
          <button className="primary" disabled={isPending}>
            Save
          </button>
        </div>
      </form>
      {error && <Failure title="It was not saved" error={causeOf(error)} />}
    </Dialog>
  );
}

/** Without the words about other rows. */
function causeOf(error: Error): Error {
  const cause = badRowsOf(error)?.rows.at(0)?.message;
  return cause ? new Error(cause) : error;
}
