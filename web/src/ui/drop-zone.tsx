import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { commitFields } from "./number-field.js";

interface Props {
  title: string;
  disabled: boolean;
  onFile: (file: File) => void;
  children: ReactNode;
}

const holdsFiles = ({ dataTransfer }: DragEvent) => !!dataTransfer?.types.includes("Files");

/** A browser would leave the page to show a dropped file. */
export function ignoreStrayDrops(): void {
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => holdsFiles(event) && event.preventDefault());
  }
}

/** Takes one file, dropped anywhere on the page or from the browser's own chooser. A view has at most one. */
export function DropZone({ title, disabled, onFile, children }: Props) {
  const [isOver, setOver] = useState(false);
  const [isTooMany, setTooMany] = useState(false);
  // Committing a field renders the form again, and only its new callback knows the number.
  const latest = useRef(onFile);
  useLayoutEffect(() => void (latest.current = onFile));
  function take(files: FileList | null) {
    setTooMany(!!files && files.length > 1);
    if (files?.length === 1 && !disabled && flushSync(commitFields)) latest.current(files[0]);
  }
  const follow = useEffectEvent((event: DragEvent) => {
    if (!holdsFiles(event) || document.querySelector("dialog[open]")) return;
    setOver(event.type === "dragover");
    if (event.type === "drop") take(event.dataTransfer!.files);
  });
  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => follow(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return (
    <label className={isOver ? "drop-zone over" : "drop-zone"}>
      <strong>{title}</strong>
      <span className="hint">{children}</span>
      {isTooMany && (
        <span className="cause" role="alert">
          Drop one file at a time.
        </span>
      )}
      <input
        className="for-readers"
        type="file"
        disabled={disabled}
        onChange={({ target }) => {
          take(target.files);
          // So that the same file can be chosen again once it is mended.
          target.value = "";
        }}
      />
    </label>
  );
}
