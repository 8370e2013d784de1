import { decimal, pHText, signed } from "../format.js";
import { linkTo } from "../route.js";
import { Thumbnail } from "../ui/thumbnail.js";
import type { LipophilicityFit } from "./operations.js";

export function LipophilicityCorrection({
  fit,
  shift,
  neighbours,
  library,
}: LipophilicityFit & { library: string }) {
  return (
    <div className="correction">
      <div>
        <h3>logD and logP</h3>
        <p className="statistic">
          <strong>{signed(shift, 2)}</strong>
        </p>
        <p className="hint">
          {fit === "MEASURED"
            ? "This molecule is in the library."
            : "From the most similar measured molecules."}{" "}
          The shift is the same at every pH.
        </p>
      </div>
      <ul aria-label="Neighbours for logD">
        {neighbours.map(({ name, smiles, likeness, readings }, index) => (
          <li key={index}>
            <Thumbnail structure={smiles} href={linkTo("molecule", { structure: smiles, name, library })} />
            <strong>{name}</strong>
            {readings.map(({ pH, measured, raw }) => (
              <span key={pH}>
                {pH == null ? "logP" : `logD at pH ${pHText(pH)}:`} {decimal(measured)} (
                {signed(measured - raw, 2)})
              </span>
            ))}
            <span className="hint">{Math.round(100 * likeness)}% similar</span>
          </li>
        ))}
      </ul>
    </div>
  );
}
