import { forgetKey, promptForKey, storeKey, useKeyState } from "../api/key.js";
import { Dialog } from "./layout.js";

const REASONS = {
  missing: "This server needs an API key. Its operator can give you one.",
  refused: "The server does not know that key, or it was revoked.",
  change: "Your files and libraries belong to the key that you use.",
};

export function KeyDialog() {
  const { key, prompt } = useKeyState();
  if (!prompt) return null;
  return (
    <Dialog title="API key" onClose={() => promptForKey(null)}>
      <form action={(form) => storeKey((form.get("key") as string).trim(), form.has("remember"))}>
        <p role={prompt === "refused" ? "alert" : undefined}>{REASONS[prompt]}</p>
        <input
          name="key"
          type="password"
          aria-label="Key"
          autoComplete="off"
          required
          pattern="\s*[!-~]+\s*"
          title="The key as it was given to you, with no spaces"
        />
        <label>
          <input name="remember" type="checkbox" /> Remember on this device
        </label>
        <div className="actions">
          <button className="primary">Use this key</button>
          {key && (
            <button type="button" onClick={forgetKey}>
              Forget my key
            </button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
