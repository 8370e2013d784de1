import { useSyncExternalStore } from "react";

export type View = "molecule" | "file" | "libraries" | "evaluation";
export type Parameters = Record<string, string | undefined>;

/** All that a view shows is in the fragment, which browsers do not send: no structure reaches a proxy's log. */
export function linkTo(view: View, parameters: Parameters = {}): string {
  const query = queryOf(parameters);
  return query ? `#/${view}?${query}` : `#/${view}`;
}

/** Without those that are empty. */
export function queryOf(parameters: Parameters): string {
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => !!entry[1]);
  return new URLSearchParams(given).toString();
}

export function go(view: View, parameters?: Parameters): void {
  location.hash = linkTo(view, parameters);
}

/** As `go`, in place of a page that no longer exists, so that Back does not lead there. */
export function leaveFor(link: string): void {
  history.replaceState(null, "", link);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Changes some parameters of the present view, without a step for the Back button. */
export function amend(change: Parameters): void {
  const { view, parameters } = readRoute(location.hash);
  leaveFor(linkTo(view as View, { ...parameters, ...change }));
}

export function readRoute(hash: string): { view: string; parameters: Parameters } {
  const [, view, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(hash)!;
  return { view: view || "molecule", parameters: Object.fromEntries(new URLSearchParams(query)) };
}

function subscribe(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

export function useRoute() {
  return readRoute(useSyncExternalStore(subscribe, () => location.hash));
}
