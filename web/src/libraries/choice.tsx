import { useOperation } from "../api/client.js";
import { LibrariesQuery } from "./operations.js";
import { amend } from "../route.js";

/** Absent until there is a library to choose. */
export function LibraryChoice({ library = "" }: { library?: string }) {
  const libraries = useOperation(LibrariesQuery, {}, { refetchOnWindowFocus: true }).data?.libraries ?? [];
  const names = [...new Set([...libraries.map(({ name }) => name), library])].filter(Boolean);
  if (names.length === 0) return null;
  return (
    <label className="library-choice">
      Correct with{" "}
      <select value={library} onChange={({ target }) => amend({ library: target.value })}>
        <option value="">no library</option>
        {names.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}
