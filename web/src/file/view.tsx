import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { readAnswer, send } from "../api/client.js";
import { useLatest } from "../api/mutations.js";
import { settingsIn } from "../memory.js";
import { go, queryOf, type Parameters } from "../route.js";
import { Settings } from "../settings.js";
import { ColumnField } from "../ui/column-field.js";
import { DropZone } from "../ui/drop-zone.js";
import { Card, Heading } from "../ui/layout.js";
import { PHField } from "../ui/ph-field.js";
import { Failure } from "../ui/states.js";
import { JobReport } from "./job.js";
import { RecentFiles } from "./recent.js";

const UPLOADS = ["jobs"];

export function FileView(parameters: Parameters) {
  const { job } = parameters;
  return job ? <JobReport key={job} id={job} /> : <NewFile {...parameters} />;
}

/** The file goes as it is, for the server's reader, and by the one route that can stream it. */
async function submit(options: Parameters, file: File) {
  const headers = { "content-type": "application/octet-stream" };
  return readAnswer<{ id: string }>(
    await send(`jobs?${queryOf(options)}`, { method: "POST", headers, body: file }),
  );
}

function NewFile(parameters: Parameters) {
  const { pH, page } = parameters;
  const [structureColumn, setStructureColumn] = useState("");
  const [nameColumn, setNameColumn] = useState("");
  const [sheet, setSheet] = useState("");
  const upload = useLatest(UPLOADS);
  const { mutate } = useMutation({
    mutationKey: UPLOADS,
    mutationFn: ({ file, options }: { file: File; options: Parameters }) => submit(options, file),
  });
  function start(file: File) {
    const options = {
      name: file.name,
      pH,
      structureColumn: structureColumn.trim(),
      nameColumn: nameColumn.trim(),
      sheet: sheet.trim(),
      ...settingsIn(parameters),
    };
    // A callback given here is dropped if the user has moved to another view.
    mutate({ file, options }, { onSuccess: ({ id }) => go("file", { job: id }) });
  }
  const isSending = upload?.status === "pending";
  return (
    <>
      <Heading title="Files">
        <p className="hint">Predict a whole list of compounds.</p>
      </Heading>
      <Card title="New file">
        <div className="fields aligned">
          <PHField pH={pH} />
          <Settings {...parameters} />
        </div>
        <div className="fields aligned">
          <ColumnField label="Structure column" value={structureColumn} onChange={setStructureColumn} />
          <ColumnField label="Name column" value={nameColumn} onChange={setNameColumn} />
          <ColumnField label="Sheet" value={sheet} onChange={setSheet} />
        </div>
        <DropZone
          title={isSending ? "Sending the file…" : "Drop a file of structures, or choose one"}
          disabled={isSending}
          onFile={start}
        >
          CSV, Excel, SDF, MOL2 or SMILES, gzipped or not. Your columns are kept in the download.
        </DropZone>
        {upload?.error && <Failure title="The file was not accepted" error={upload.error} />}
      </Card>
      <RecentFiles linkedPage={page} />
    </>
  );
}
