interface ColumnFieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** Names a column or a sheet of a file. Left empty, the server finds it. */
export function ColumnField({ label, value, onChange }: ColumnFieldProps) {
  return (
    <label>
      {label}{" "}
      <input
        type="text"
        placeholder="automatic"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}
