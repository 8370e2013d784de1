import { useMutationState, type MutationKey, type MutationState } from "@tanstack/react-query";
import { queryClient } from "./client.js";

/** The latest write with this key. It outlasts the view that began it, so its outcome is there on return. */
export function useLatest<Data, Variables>(mutationKey: MutationKey) {
  return useMutationState({ filters: { mutationKey } }).at(-1) as
    MutationState<Data, Error, Variables> | undefined;
}

export function dismiss(mutationKey: MutationKey): void {
  const cache = queryClient.getMutationCache();
  cache.findAll({ mutationKey }).forEach((mutation) => cache.remove(mutation));
}

/**
 * After a write to a library, its scores and all that it corrects are out of date too.
 * This waits only for the list of libraries, as scoring a large one takes a while.
 */
export async function refreshLibraries(): Promise<void> {
  void queryClient.invalidateQueries({ predicate: ({ queryKey }) => queryKey[0] !== "Libraries" });
  await queryClient.invalidateQueries({ queryKey: ["Libraries"] });
}
