import { useState, type ReactNode } from "react";
import type { graphql } from "../api/graphql.js";
import { ColumnField } from "../ui/column-field.js";
import { ConditionFields, numbersOf, type Conditions } from "../ui/conditions.js";
import { DropZone } from "../ui/drop-zone.js";

/** A file of measurements, and how to read it. */
export interface ChosenFile {
  file: File;
  structureColumn: string;
  valueColumn: string;
  conditions: Conditions;
}

interface Props {
  isBusy: boolean;
  onFile: (chosen: ChosenFile) => void;
  /** Further fields. */
  children?: ReactNode;
}

export function MeasurementFileForm({ isBusy, onFile, children }: Props) {
  const [structureColumn, setStructureColumn] = useState("");
  const [valueColumn, setValueColumn] = useState("");
  const [conditions, setConditions] = useState<Conditions>({});
  return (
    <>
      <div className="fields">
        {children}
        <ColumnField label="Structure column" value={structureColumn} onChange={setStructureColumn} />
        <ColumnField label="Value column" value={valueColumn} onChange={setValueColumn} />
        <ConditionFields
          value={conditions}
          onChange={(change) => setConditions({ ...conditions, ...change })}
        />
      </div>
      <DropZone
        title={isBusy ? "Reading the measurements…" : "Drop a file of measurements, or choose one"}
        disabled={isBusy}
        onFile={(file) => onFile({ file, structureColumn, valueColumn, conditions })}
      >
        CSV, Excel or SDF. Each row needs a structure and a pKa, and may give a name, a charge step
        (fromCharge) and its own conditions.
      </DropZone>
    </>
  );
}

export async function inputOf({
  file,
  structureColumn,
  valueColumn,
  conditions,
}: ChosenFile): Promise<ReturnType<typeof graphql.scalar<"MeasurementFile">>> {
  return {
    name: file.name,
    base64: await base64Of(file),
    structureColumn: structureColumn.trim() || null,
    valueColumn: valueColumn.trim() || null,
    ...numbersOf(conditions),
  };
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^[^,]*,?/, ""));
    reader.onerror = () =>
      reject(new Error("The file has changed or moved since it was chosen. Choose it again."));
    reader.readAsDataURL(file);
  });
}
