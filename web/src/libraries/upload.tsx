import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { request } from "../api/client.js";
import { dismiss, refreshLibraries, useLatest } from "../api/mutations.js";
import { stemOf } from "../format.js";
import { go } from "../route.js";
import { inputOf, MeasurementFileForm, type ChosenFile } from "./measurement-file.js";
import { ImportMutation, type Library, type Written } from "./operations.js";
import { Refusal, WRITES } from "./write-report.js";

interface Attempt {
  name: string;
  chosen: ChosenFile;
  skipBadRows?: boolean;
}

/** Adds a file's measurements to a library. Without one, it starts a library. */
export function Upload({ library }: { library?: Library }) {
  const [newName, setNewName] = useState("");
  const mutationKey = [...WRITES, "file", library?.id ?? "new"];
  const latest = useLatest<Written, Attempt>(mutationKey);
  const { mutate } = useMutation({
    mutationKey,
    gcTime: Infinity,
    mutationFn: async ({ name, chosen, skipBadRows }: Attempt) => {
      const expect = library ? ("EXISTING" as const) : ("NEW" as const);
      const variables = { library: name, file: await inputOf(chosen), expect, skipBadRows };
      return (await request(ImportMutation, variables)).importMeasurements;
    },
    onSuccess: refreshLibraries,
  });
  const nameFor = ({ file }: ChosenFile) => library?.name ?? (newName.trim() || stemOf(file.name));
  function send(attempt: Attempt) {
    // A callback given here is dropped if the user has moved to another view.
    mutate(attempt, { onSuccess: ({ name }) => library ?? go("libraries", { library: name }) });
  }
  return (
    <>
      <MeasurementFileForm
        isBusy={latest?.status === "pending"}
        onFile={(chosen) => send({ name: nameFor(chosen), chosen })}
      >
        {!library && (
          <label>
            Name{" "}
            <input
              type="text"
              placeholder="the file’s name"
              maxLength={100}
              value={newName}
              onChange={({ target }) => setNewName(target.value)}
            />
          </label>
        )}
      </MeasurementFileForm>
      {latest?.error && (
        <Refusal
          error={latest.error}
          onAddGood={() =>
            send({
              ...latest.variables!,
              ...((library || newName.trim()) && { name: nameFor(latest.variables!.chosen) }),
              skipBadRows: true,
            })
          }
          onDismiss={() => dismiss(mutationKey)}
        />
      )}
    </>
  );
}
