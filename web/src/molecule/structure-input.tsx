import { lazy, Suspense, useState } from "react";
import { linkTo, type Parameters } from "../route.js";
import { Settings } from "../settings.js";
import { Dialog } from "../ui/layout.js";
import { Boundary, Loading } from "../ui/states.js";
import type { Drawing } from "./editor.js";
import { entriesIn, inchiKeyIn, isMolblock } from "./entries.js";
import { EXAMPLES } from "./examples.js";

// The editor is larger than all the rest of the page.
const Editor = lazy(() => import("./editor.js"));

interface Props {
  structure: string;
  /** The structure behind an InChIKey, which the editor could not read. */
  lookedUp: string | undefined;
  /** The pH and the settings, which go with any other molecule. */
  kept: Parameters;
  onSubmit: (structure: string) => void;
}

export function StructureInput({ structure, lookedUp, kept, onSubmit }: Props) {
  const [draft, setDraft] = useState({ of: structure, text: structure });
  if (draft.of !== structure) setDraft({ of: structure, text: structure });
  const [isDrawing, setDrawing] = useState(false);
  const [linesAbove, setLinesAbove] = useState("");
  const [drawing, setLastDrawing] = useState<Drawing>();
  const { text } = draft;
  const start = entriesIn(text).at(-1)?.structure ?? "";
  // A molblock's first line is its title, and may be empty.
  const submit = () => onSubmit(isMolblock(text) ? text : text.trim());

  /** In a list, the editor works on the last line, and the others stay as they were when it opened. */
  const withDrawn = (smiles: string) => `${linesAbove}${smiles}`;
  // Each stroke goes into the box, so nothing is lost when the dialog closes.
  function keep(drawn: Drawing) {
    setLastDrawing(drawn);
    setDraft({ of: structure, text: withDrawn(drawn.smiles) });
  }
  return (
    <div className="structure-input">
      <form action={submit}>
        <textarea
          aria-label="Structure"
          placeholder="SMILES, InChIKey or molblock. Paste several to compare."
          rows={Math.min(6, text.split("\n").length)}
          wrap="off"
          required
          spellCheck={false}
          autoCapitalize="off"
          autoCorrect="off"
          enterKeyHint="go"
          value={text}
          onChange={({ target }) => setDraft({ of: structure, text: target.value })}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey) return;
            event.preventDefault();
            event.currentTarget.form!.requestSubmit();
          }}
        />
        <button className="primary">Predict</button>
        <button
          type="button"
          onClick={() => {
            setLinesAbove(isMolblock(text) ? "" : text.trimEnd().replace(/.*$/, ""));
            setDrawing(true);
          }}
        >
          Draw
        </button>
      </form>
      <div className="heading">
        <nav className="chips" aria-label="Examples">
          {EXAMPLES.map((example) => (
            <a
              key={example.name}
              href={linkTo("molecule", { ...example, ...kept })}
              aria-current={example.structure === structure}
            >
              {example.name}
            </a>
          ))}
        </nav>
        <div className="fields">
          <Settings {...kept} />
        </div>
      </div>
      {isDrawing && (
        <Dialog title="Draw a structure" wide onClose={() => setDrawing(false)}>
          <Boundary>
            <Suspense fallback={<Loading>Loading the editor</Loading>}>
              <Editor
                start={
                  drawing?.smiles === start
                    ? drawing
                    : (text === structure && inchiKeyIn(start) && lookedUp) || start
                }
                onChange={keep}
                onDone={(drawn) => {
                  setDrawing(false);
                  onSubmit(withDrawn(drawn));
                }}
              />
            </Suspense>
          </Boundary>
        </Dialog>
      )}
    </div>
  );
}
