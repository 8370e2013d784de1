import type { ReactNode } from "react";
import { CONDITION_LIMITS } from "../ui/conditions.js";
import { Dialog } from "../ui/layout.js";
import { Failure } from "../ui/states.js";
import type { Row } from "./operations.js";
import { badRowsOf } from "./write-report.js";

interface Props {
  /** Without one, the dialog adds a measurement. */
  row: Row | undefined;
  valueLabel: string;
  structure: string;
  onStructure: (structure: string) => void;
  saving: { error: Error | null; isPending: boolean };
  /** Given the fields by name: `name`, `value`, the conditions, and those of `children`. */
  onSave: (fields: Record<string, string>) => void;
  onClose: () => void;
  children: ReactNode;
}

/** The fields that measurements of every property have. */
export function RowDialog({
  row,
  valueLabel,
  structure,
  onStructure,
  saving,
  onSave,
  onClose,
  children,
}: Props) {
  return (
    <Dialog title={row ? "Edit a measurement" : "Add a measurement"} onClose={onClose}>
      {/* A form's `action` would empty the fields when the server refuses them. */}
      <form
        className="stacked"
        onSubmit={(event) => {
          event.preventDefault();
          onSave(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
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
            onChange={({ target }) => onStructure(target.value)}
          />
        </label>
        <div className="row">
          <label>
            {valueLabel} <input name="value" type="number" step="any" required defaultValue={row?.value} />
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
        {children}
        <div className="actions">
          <button className="primary" disabled={saving.isPending}>
            Save
          </button>
        </div>
      </form>
      {saving.error && <Failure title="It was not saved" error={causeOf(saving.error)} />}
    </Dialog>
  );
}

/** Without the words about other rows. */
function causeOf(error: Error): Error {
  const cause = badRowsOf(error)?.rows.at(0)?.message;
  return cause ? new Error(cause) : error;
}
