import { chargeStep, decimal, signed } from "../format.js";
import { linkTo } from "../route.js";
import { Card } from "../ui/layout.js";
import { Thumbnail } from "../ui/thumbnail.js";
import { LipophilicityCorrection } from "./lipophilicity-correction.js";
import type { LipophilicityFit, SiteCorrection } from "./operations.js";

/** The most similar few say why a value moved; a fit may draw on many more. */
const NEIGHBOURS_SHOWN = 10;

const isInWater = (pKa: number) => pKa >= 0 && pKa <= 14;

interface Props {
  sites: SiteCorrection[];
  lipophilicity: LipophilicityFit;
  library: string;
  /** Whether the rest of the page is at other conditions than the fits. */
  isShifted: boolean;
}

export function Corrections({ sites, lipophilicity, library, isShifted }: Props) {
  const shown = sites.filter(({ raw, corrected }) => isInWater(raw) || isInWater(corrected));
  const movesLogD = lipophilicity.fit !== "NONE";
  if (shown.length === 0 && !movesLogD) return null;
  return (
    <Card title={`Corrections from “${library}”`}>
      {isShifted && <p className="hint">These fits are at 25 °C and zero ionic strength.</p>}
      {shown.map(({ fromCharge, site, raw, corrected, fit, explanation, a, b, rmsd, neighbours }) => (
        <div className="correction" key={fromCharge}>
          <div>
            <h3>
              {site.group}, charge {chargeStep(fromCharge)}
            </h3>
            <p className="statistic">
              <strong>
                {decimal(raw)} → {decimal(corrected)}
              </strong>
            </p>
            <p className="hint">{explanation}</p>
            {fit !== "NONE" && (
              <p className="hint">
                After = {decimal(a)} × before {b < 0 ? "−" : "+"} {decimal(Math.abs(b))}
                {rmsd != null && `, RMSD ${decimal(rmsd)}`}
              </p>
            )}
            {neighbours.length > NEIGHBOURS_SHOWN && (
              <p className="hint">
                The first {NEIGHBOURS_SHOWN} of {neighbours.length} neighbours are shown.
              </p>
            )}
          </div>
          <ul aria-label="Neighbours">
            {neighbours
              .slice(0, NEIGHBOURS_SHOWN)
              .map(({ name, smiles, similarity, measured, raw }, index) => (
                <li key={index}>
                  <Thumbnail
                    structure={smiles}
                    href={linkTo("molecule", { structure: smiles, name, library })}
                  />
                  <strong>{name}</strong>
                  <span>
                    Measured {decimal(measured)} ({signed(measured - raw, 2)})
                  </span>
                  <span className="hint">
                    Predicted {decimal(raw)} · {Math.round(100 * similarity)}% similar
                  </span>
                </li>
              ))}
          </ul>
        </div>
      ))}
      {movesLogD && (
        <LipophilicityCorrection
          {...lipophilicity}
          neighbours={lipophilicity.neighbours.slice(0, NEIGHBOURS_SHOWN)}
          library={library}
        />
      )}
    </Card>
  );
}
