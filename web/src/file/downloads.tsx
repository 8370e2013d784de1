import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { readAnswer, send } from "../api/client.js";
import { byteSize, stemOf } from "../format.js";
import { saveFile } from "../ui/save.js";
import { Failure } from "../ui/states.js";
import type { Job } from "./operations.js";

/** A link could not carry the API key, so the page fetches the file, and has to show the progress itself. */
async function fetchFile(path: string, onProgress: (bytes: number) => void): Promise<Blob> {
  const response = await send(path);
  if (!response.ok) await readAnswer(response);
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      onProgress((bytes += chunk.length));
      output.enqueue(chunk);
    },
  });
  return new Response(response.body!.pipeThrough(counter)).blob().catch(() => {
    throw new Error("The connection broke before the end of the file, so nothing was saved.");
  });
}

export function Downloads({ job: { id, name, status } }: { job: Job }) {
  const [bytes, setBytes] = useState(0);
  const download = useMutation({
    mutationFn: async (format: string) => {
      setBytes(0);
      const file = await fetchFile(`jobs/${id}/results?format=${format}`, setBytes);
      saveFile(`${stemOf(name) || "results"}-pka${status === "COMPLETED" ? "" : "-partial"}.${format}`, file);
    },
  });
  return (
    <>
      <div className="actions">
        <button className="primary" disabled={download.isPending} onClick={() => download.mutate("csv")}>
          Download CSV
        </button>
        <button disabled={download.isPending} onClick={() => download.mutate("sdf")}>
          Download SDF
        </button>
        {download.isPending && (
          <span className="hint loading" role="status">
            Downloading, {byteSize(bytes)} so far
          </span>
        )}
      </div>
      {download.error && <Failure title="The download failed" error={download.error} />}
    </>
  );
}
