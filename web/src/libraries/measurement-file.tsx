import { useState, type ReactNode } from "react";
import type { graphql } from "../api/graphql.js";
import { ColumnField } from "../ui/column-field.js";
import { ConditionFields, numbersOf, type Conditions } from "../ui/conditions.js";
import { DropZone } from "../ui/drop-zone.js";

const PLACES = {
  structureColumn: "Structure column",
  valueColumn: "Value column",
  nameColumn: "Name column",
  sheet: "Sheet",
};
type Places = Partial<Record<keyof typeof PLACES, string>>;

/** A file of measurements, and how to read it. */
export interface ChosenFile {
  file: File;
  places: Places;
  conditions: Conditions;
}

interface Props {
  isBusy: boolean;
  onFile: (chosen: ChosenFile) => void;
  /** Further fields. */
  children?: ReactNode;
}

export function MeasurementFileForm({ isBusy, onFile, children }: Props) {
  const [places, setPlaces] = useState<Places>({});
  const [conditions, setConditions] = useState<Conditions>({});
  return (
    <>
      <div className="fields aligned">
        {children}
        {(Object.keys(PLACES) as (keyof Places)[]).map((place) => (
          <ColumnField
            key={place}
            label={PLACES[place]}
            value={places[place] ?? ""}
            onChange={(value) => setPlaces({ ...places, [place]: value })}
          />
        ))}
        <ConditionFields
          value={conditions}
          onChange={(change) => setConditions({ ...conditions, ...change })}
        />
      </div>
      <DropZone
        title={isBusy ? "Reading the measurements…" : "Drop a file of measurements, or choose one"}
        disabled={isBusy}
        onFile={(file) => onFile({ file, places, conditions })}
      >
        CSV, Excel or SDF. Each row needs a structure and a pKa, logD or logP, and may give a name, a charge
        step (fromCharge) and its own conditions.
      </DropZone>
    </>
  );
}

export async function inputOf({
  file,
  places,
  conditions,
}: ChosenFile): Promise<ReturnType<typeof graphql.scalar<"MeasurementFile">>> {
  return {
    name: file.name,
    base64: await base64Of(file),
    ...Object.fromEntries(Object.entries(places).map(([place, value]) => [place, value.trim() || null])),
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
