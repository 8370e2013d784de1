// What a view showed when the user left it. It is kept in memory alone, as it may name unpublished structures.
import { onNewKey } from "./api/key.js";
import { linkTo, readRoute, type Parameters, type View } from "./route.js";

/** Chosen once, for molecules and files alike. */
export const settingsIn = ({ library, temperature, ionicStrength }: Parameters): Parameters => ({
  library,
  temperature,
  ionicStrength,
});

let left: Partial<Record<string, Parameters>> = {};
let settings: Parameters = {};

function note(): void {
  const { view, parameters } = readRoute(location.hash);
  // A job and a library are reached from their lists, which is where their views open.
  if (view === "libraries" || parameters.job) return;
  left[view] = parameters;
  if (view !== "evaluation") settings = settingsIn(parameters);
}

note();
addEventListener("hashchange", note);
onNewKey(() => {
  [left, settings] = [{}, {}];
  note();
});

/** Leads back to a view as it was left, with the settings that were chosen last. */
export function linkBackTo(view: View, change: Parameters = {}): string {
  const isPredicting = view === "molecule" || view === "file";
  return linkTo(view, { ...left[view], ...(isPredicting && settings), ...change });
}

/** Follows a library to its new name, or lets go of it when it has none. */
export function followLibrary(name: string, newName?: string): void {
  for (const parameters of [settings, ...Object.values(left)]) {
    if (parameters?.library === name) parameters.library = newName;
  }
}
