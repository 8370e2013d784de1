import { useState } from "react";

interface Props {
  label: string;
  unit?: string;
  value: string | undefined;
  /** What an empty field stands for. */
  placeholder: string;
  min: number;
  max: number;
  /** Called on Enter or when the field is left, and only with a number in range or with nothing. */
  onChange: (value: string) => void;
}

export function NumberField({ label, unit, value = "", onChange, ...limits }: Props) {
  const [draft, setDraft] = useState({ of: value, text: value, isRefused: false });
  if (draft.of !== value) setDraft({ of: value, text: value, isRefused: false });
  function commit({ validity, value: text }: HTMLInputElement) {
    setDraft({ ...draft, isRefused: !validity.valid });
    if (validity.valid && text !== value) onChange(text);
  }
  return (
    <span className="field">
      <label>
        {label}{" "}
        <input
          type="number"
          step="any"
          {...limits}
          value={draft.text}
          aria-invalid={draft.isRefused}
          onChange={({ target }) => setDraft({ ...draft, text: target.value })}
          onBlur={({ target }) => commit(target)}
          onKeyDown={({ key, currentTarget }) => key === "Enter" && commit(currentTarget)}
        />
        {unit && <span className="unit"> {unit}</span>}
      </label>
      {draft.isRefused && (
        <span className="refusal" role="alert">
          {" "}
          Give a number from {limits.min} to {limits.max}.
        </span>
      )}
    </span>
  );
}

/** Takes up a number that is still being typed, and says whether every field holds a good one. */
export function commitFields(): boolean {
  (document.activeElement as HTMLElement | null)?.blur();
  return [...document.querySelectorAll<HTMLInputElement>("main input[type=number]")].every((field) =>
    field.reportValidity(),
  );
}
