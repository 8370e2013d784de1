import { useSyncExternalStore } from "react";

const KEY = "protomer.apiKey";
/**
 * When a key was last forgotten. One tab cannot clear another's session storage, so each tab notes this time
 * with its key, and drops the key once the two differ. That reaches even a tab that was closed and restored.
 */
const FORGOTTEN = "protomer.forgottenAt";

interface KeyState {
  key: string | null;
  /** Whether the dialog is open, and why. */
  prompt: "missing" | "refused" | "change" | null;
}

function storedKey(): string | null {
  if ((sessionStorage.getItem(FORGOTTEN) ?? "") !== (localStorage.getItem(FORGOTTEN) ?? "")) {
    sessionStorage.removeItem(KEY);
  }
  return sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
}

let state: KeyState = { key: storedKey(), prompt: null };
let hasAsked = false;
const listeners = new Set<() => void>();
const keyListeners = new Set<() => void>();

function update(change: Partial<KeyState>): void {
  state = { ...state, ...change };
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function take(key: string | null): void {
  hasAsked = false;
  update({ key, prompt: null });
  keyListeners.forEach((listener) => listener());
}

for (const event of ["storage", "pageshow"]) {
  addEventListener(event, () => storedKey() !== state.key && take(storedKey()));
}

export const useKeyState = (): KeyState => useSyncExternalStore(subscribe, () => state);
export const currentKey = (): string | null => state.key;
export const promptForKey = (prompt: KeyState["prompt"]): void => update({ prompt });
export const onNewKey = (listener: () => void): void => void keyListeners.add(listener);

/** Asks once for each key, so that a dialog that was closed stays closed while requests go on failing. */
export function noteRefusal(key: string | null): void {
  if (key !== state.key || hasAsked) return;
  hasAsked = true;
  promptForKey(key ? "refused" : "missing");
}

/** The key goes with the tab, unless it is to be remembered. */
export function storeKey(key: string, remember: boolean): void {
  sessionStorage.removeItem(KEY);
  localStorage.removeItem(KEY);
  sessionStorage.setItem(FORGOTTEN, localStorage.getItem(FORGOTTEN) ?? "");
  (remember ? localStorage : sessionStorage).setItem(KEY, key);
  take(key);
}

/** In every tab. */
export function forgetKey(): void {
  localStorage.removeItem(KEY);
  localStorage.setItem(FORGOTTEN, String(Date.now()));
  take(storedKey());
}
