import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { request } from "../api/client.js";
import type { VariablesOf } from "../api/graphql.js";
import { refreshLibraries } from "../api/mutations.js";
import { numbersOf } from "../ui/conditions.js";
import { AddLipophilicityMutation, UpdateLipophilicityMutation, type Lipophilicity } from "./operations.js";
import { PROPERTIES } from "./property.js";
import { RowDialog } from "./row-dialog.js";
import { WRITES } from "./write-report.js";

type Input = VariablesOf<typeof AddLipophilicityMutation>["measurement"];

interface Props {
  library: string;
  property: "LOG_D" | "LOG_P";
  row?: Lipophilicity;
  onClose: () => void;
}

export function LipophilicityDialog({ library, property, row, onClose }: Props) {
  const [structure, setStructure] = useState(row?.structure ?? "");
  const saving = useMutation({
    mutationKey: [...WRITES, "row"],
    mutationFn: async (measurement: Input) =>
      row
        ? (await request(UpdateLipophilicityMutation, { library, id: row.id, measurement }))
            .updateLipophilicity
        : (await request(AddLipophilicityMutation, { library, measurement })).addLipophilicity,
    onSuccess: refreshLibraries,
  });
  function save({ name, value, pH, ...conditions }: Record<string, string>) {
    const measured = property === "LOG_D" ? { logD: Number(value), pH: Number(pH) } : { logP: Number(value) };
    saving.mutate(
      { name: name.trim(), structure, ...measured, ...numbersOf(conditions) },
      { onSuccess: onClose },
    );
  }
  return (
    <RowDialog
      {...{ row, structure, saving, onClose }}
      valueLabel={`Measured ${PROPERTIES[property]}`}
      onStructure={setStructure}
      onSave={save}
    >
      {property === "LOG_D" && (
        <label>
          pH <input name="pH" type="number" step="any" required defaultValue={row?.pH ?? 7.4} />
        </label>
      )}
    </RowDialog>
  );
}
