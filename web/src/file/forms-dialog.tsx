import { useState } from "react";
import { pHText } from "../format.js";
import type { Parameters } from "../route.js";
import { Dialog } from "../ui/layout.js";

const FORMATS = { sdf: "SDF", mol2: "MOL2", smi: "SMILES", csv: "CSV", xlsx: "Excel" };

interface Props {
  pH: number;
  onDownload: (options: Parameters) => void;
  onClose: () => void;
}

/** Asks which protonated forms to download, as `protomer protonate` would be told. */
export function FormsDialog({ pH, onDownload, onClose }: Props) {
  const [format, setFormat] = useState("sdf");
  return (
    <Dialog title="Protonated forms" onClose={onClose}>
      <form action={(form) => onDownload(Object.fromEntries(form) as Parameters)}>
        <label>
          Forms{" "}
          <select name="window">
            <option value="">at pH {pHText(pH)}</option>
            <option value="1">all that matter within 1 unit of pH {pHText(pH)}</option>
            <option value="2">all that matter within 2 units of pH {pHText(pH)}</option>
          </select>
        </label>
        <label>
          Format{" "}
          <select name="format" value={format} onChange={({ target }) => setFormat(target.value)}>
            {Object.entries(FORMATS).map(([value, text]) => (
              <option key={value} value={value}>
                {text}
              </option>
            ))}
          </select>
        </label>
        <label>
          <input type="checkbox" name="addHydrogens" value="true" disabled={format !== "sdf"} /> Add all
          hydrogens, as docking programs need
        </label>
        <label>
          <input type="checkbox" name="keepTautomer" value="true" /> Keep the tautomer as drawn
        </label>
        <p className="hint">Poses and atom order are kept. No 3D coordinates are made.</p>
        <div className="actions">
          <button className="primary">Download</button>
        </div>
      </form>
    </Dialog>
  );
}
