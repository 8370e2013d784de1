import { CanvasEditor, Molecule } from "openchemlib";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { isMolblock } from "./entries.js";

/** The molecule keeps the user's layout, and a half-made structure that no SMILES gives back. */
export interface Drawing {
  smiles: string;
  molecule: Molecule;
}

interface Props {
  start: Drawing | string;
  onChange: (drawing: Drawing) => void;
  onDone: (smiles: string) => void;
}

export default function Editor({ start, onChange, onDone }: Props) {
  const canvas = useRef<HTMLDivElement>(null);
  const [first] = useState(() => (typeof start === "string" ? read(start) : start));
  const [smiles, setSmiles] = useState(first?.smiles ?? "");
  const onStroke = useEffectEvent((drawing: Drawing) => {
    setSmiles(drawing.smiles);
    onChange(drawing);
  });
  useEffect(() => {
    const editor = new CanvasEditor(canvas.current!);
    if (first) editor.setMolecule(first.molecule.getCompactCopy());
    editor.setOnChangeListener(({ type, isUserEvent }) => {
      if (type === "molecule" && isUserEvent) onStroke(drawingOf(editor.getMolecule()));
    });
    return () => editor.destroy();
  }, [first]);
  return (
    <>
      <div className="editor" ref={canvas} />
      <div className="actions">
        <button className="primary" disabled={!smiles} onClick={() => onDone(smiles)}>
          Predict this structure
        </button>
        <span className="hint">
          {!first && !smiles
            ? "The text in the box is no structure that the editor can read."
            : "To change an atom, point at it, type its symbol and press Enter."}
        </span>
      </div>
    </>
  );
}

// Writing SMILES reorders a molecule's atoms, so it gets a copy.
const drawingOf = (molecule: Molecule): Drawing => ({
  smiles: molecule.getCompactCopy().toIsomericSmiles(),
  molecule: molecule.getCompactCopy(),
});

function read(text: string): Drawing | undefined {
  try {
    if (!isMolblock(text))
      return drawingOf(text ? Molecule.fromSmiles(text.split(" ")[0]) : new Molecule(0, 0));
    const molecule = Molecule.fromMolfile(text);
    // Without a chiral flag the editor takes wedges for racemic, where the server takes them as drawn.
    for (let atom = 0; atom < molecule.getAllAtoms(); atom++)
      molecule.setAtomESR(atom, Molecule.cESRTypeAbs, 0);
    // Through SMILES, as a 3D pose would be a tangle.
    return drawingOf(Molecule.fromSmiles(molecule.toIsomericSmiles()));
  } catch {
    return undefined;
  }
}
