import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { queryClient, request } from "../api/client.js";
import type { ResultOf } from "../api/graphql.js";
import { refreshLibraries } from "../api/mutations.js";
import { followLibrary } from "../memory.js";
import { amend } from "../route.js";
import { Dialog } from "../ui/layout.js";
import { Failure } from "../ui/states.js";
import { RenameMutation, type LibrariesQuery } from "./operations.js";

export function RenameButton({ name }: { name: string }) {
  const [newName, setNewName] = useState<string>();
  const renaming = useMutation({
    mutationFn: async () =>
      (await request(RenameMutation, { name, newName: newName!.trim() })).renameLibrary.name,
    onSuccess: (renamed) => followLibrary(name, renamed),
  });
  function follow(renamed: string) {
    // The list and the address change together, or the page would say that there is no such library.
    queryClient.setQueriesData<ResultOf<typeof LibrariesQuery>>({ queryKey: ["Libraries"] }, (data) => ({
      libraries: data!.libraries.map((each) => (each.name === name ? { ...each, name: renamed } : each)),
    }));
    amend({ library: renamed });
    void refreshLibraries();
    setNewName(undefined);
  }
  return (
    <>
      <button onClick={() => (renaming.reset(), setNewName(name))}>Rename…</button>
      {newName !== undefined && (
        <Dialog title="Rename this library" onClose={() => setNewName(undefined)}>
          <form action={() => renaming.mutate(undefined, { onSuccess: follow })}>
            <input
              type="text"
              aria-label="New name"
              required
              maxLength={100}
              value={newName}
              onChange={({ target }) => setNewName(target.value)}
            />
            <p className="hint">Programs and links that use the old name will no longer find it.</p>
            <div className="actions">
              <button className="primary" disabled={renaming.isPending || newName.trim() === name}>
                Rename
              </button>
            </div>
          </form>
          {renaming.error && <Failure title="It was not renamed" error={renaming.error} />}
        </Dialog>
      )}
    </>
  );
}
