import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { readAnswer, send } from "../api/client.js";
import { byteSize, stemOf } from "../format.js";
import { queryOf, type Parameters } from "../route.js";
import { saveFile } from "../ui/save.js";
import { Failure } from "../ui/states.js";
import { FormsDialog } from "./forms-dialog.js";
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

const FORMATS = { csv: "Download CSV", xlsx: "Download Excel", sdf: "Download SDF" };

export function Downloads({ job: { id, name, status, pH } }: { job: Job }) {
  const [bytes, setBytes] = useState(0);
  const [isChoosingForms, setChoosingForms] = useState(false);
  const download = useMutation({
    mutationFn: async ({ route, ...options }: Parameters & { route: "results" | "forms" }) => {
      setBytes(0);
      const file = await fetchFile(`jobs/${id}/${route}?${queryOf(options)}`, setBytes);
      const parts = [
        stemOf(name) || "results",
        route === "forms" ? "forms" : "pka",
        status !== "COMPLETED" && "partial",
      ];
      saveFile(`${parts.filter(Boolean).join("-")}.${options.format}`, file);
    },
  });
  function downloadForms(options: Parameters) {
    setChoosingForms(false);
    download.mutate({ ...options, route: "forms" });
  }
  return (
    <>
      <div className="actions">
        {Object.entries(FORMATS).map(([format, text], index) => (
          <button
            key={format}
            className={index === 0 ? "primary" : undefined}
            disabled={download.isPending}
            onClick={() => download.mutate({ route: "results", format })}
          >
            {text}
          </button>
        ))}
        <button disabled={download.isPending} onClick={() => setChoosingForms(true)}>
          Protonated forms…
        </button>
        {download.isPending && (
          <span className="hint loading" role="status">
            Downloading, {byteSize(bytes)} so far
          </span>
        )}
      </div>
      {isChoosingForms && (
        <FormsDialog pH={pH} onDownload={downloadForms} onClose={() => setChoosingForms(false)} />
      )}
      {download.error && <Failure title="The download failed" error={download.error} />}
    </>
  );
}
