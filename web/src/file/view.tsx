import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { readAnswer, send } from "../api/client.js";
import { LibraryChoice } from "../libraries/choice.js";
import { settingsIn } from "../memory.js";
import { go, readRoute, type Parameters } from "../route.js";
import { ColumnField } from "../ui/column-field.js";
import { DropZone } from "../ui/drop-zone.js";
import { Card, Heading } from "../ui/layout.js";
import { PHField } from "../ui/ph-field.js";
import { Failure } from "../ui/states.js";
import { JobReport } from "./job.js";
import { RecentFiles } from "./recent.js";

export function FileView(parameters: Parameters) {
  const { job } = parameters;
  return job ? <JobReport key={job} id={job} /> : <NewFile {...parameters} />;
}

/** The file goes as it is, for the server's reader, and by the one route that can stream it. */
async function submit(file: File, structureColumn: string) {
  // From the address, which has a number that was still being typed when the file was dropped.
  const { parameters } = readRoute(location.hash);
  const options = { name: file.name, structureColumn, pH: parameters.pH, ...settingsIn(parameters) };
  const query = new URLSearchParams(
    Object.entries(options).filter((entry): entry is [string, string] => !!entry[1]),
  );
  const headers = { "content-type": "application/octet-stream" };
  return readAnswer<{ id: string }>(
    await send(`jobs?${query.toString()}`, { method: "POST", headers, body: file }),
  );
}

function NewFile({ library, pH, page }: Parameters) {
  const [structureColumn, setStructureColumn] = useState("");
  const upload = useMutation({ mutationFn: (file: File) => submit(file, structureColumn.trim()) });
  return (
    <>
      <Heading title="Files">
        <p className="hint">Predict a whole list of compounds.</p>
      </Heading>
      <Card title="New file">
        <div className="actions">
          <PHField pH={pH} />
          <ColumnField label="Structure column" value={structureColumn} onChange={setStructureColumn} />
          <LibraryChoice library={library} />
        </div>
        <DropZone
          title={upload.isPending ? "Sending the file…" : "Drop a CSV or SDF, or choose one"}
          disabled={upload.isPending}
          // A callback given here is dropped if the user has moved to another view.
          onFile={(file) => upload.mutate(file, { onSuccess: ({ id }) => go("file", { job: id }) })}
        >
          TSV, SMILES and gzipped files work too. Your columns are kept in the download.
        </DropZone>
        {upload.error && <Failure title="The file was not accepted" error={upload.error} />}
      </Card>
      <RecentFiles linkedPage={page} />
    </>
  );
}
