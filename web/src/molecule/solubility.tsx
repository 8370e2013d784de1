import { useRef } from "react";
import { useOperation } from "../api/client.js";
import { decimal } from "../format.js";
import { amend, type Parameters } from "../route.js";
import { FigureActions } from "../ui/actions.js";
import { numbersOf } from "../ui/conditions.js";
import { Card, Statistic } from "../ui/layout.js";
import { NumberField } from "../ui/number-field.js";
import { drawingsIn, slideOf, type Caption } from "../ui/slide.js";
import { Await } from "../ui/states.js";
import { SolubilityQuery } from "./operations.js";
import type { PHAxis } from "./ph-chart.js";
import { ProfileChart } from "./profile-chart.js";

/** Each gives log10 mol/L, within the server's range. */
const UNITS = {
  µM: { min: 1e-6, max: 1e7, toLog: (value: number) => Math.log10(value) - 6 },
  mM: { min: 1e-6, max: 1e4, toLog: (value: number) => Math.log10(value) - 3 },
  "log M": { min: -15, max: 1.5, toLog: (value: number) => value },
};

const CEILING = "Dashes mark where a salt would precipitate, at a level that is only a guess.";

/** Two figures, in the unit that keeps the number short. */
function concentration(logMolar: number): string {
  const thousands = Math.max(0, Math.min(3, Math.ceil(-logMolar / 3)));
  return `${Number((10 ** (logMolar + 3 * thousands)).toPrecision(2))} ${["M", "mM", "µM", "nM"][thousands]}`;
}

interface Props {
  structure: string;
  inchiKey: string;
  parameters: Parameters;
  axis: PHAxis;
  caption: Caption;
}

export function Solubility({ structure, inchiKey, parameters, axis, caption }: Props) {
  const { solubility, solubilityAt, unit: linkedUnit = "", library = "" } = parameters;
  const unit = Object.hasOwn(UNITS, linkedUnit) ? (linkedUnit as keyof typeof UNITS) : "µM";
  const { toLog, ...limits } = UNITS[unit];
  const value = toLog(Number(solubility));
  const isGiven = !!solubility && Number.isFinite(value);
  const known = solubilityAt ? { measured: value, measuredAt: Number(solubilityAt) } : { intrinsic: value };
  const variables = { structure, library, isCorrected: !!library, ...numbersOf(parameters), ...known };
  const query = useOperation(SolubilityQuery, variables, { enabled: isGiven });

  const chart = useRef<HTMLDivElement>(null);
  const source = `From ${solubility} ${unit} ${solubilityAt ? `at pH ${solubilityAt}` : "intrinsic"}.`;
  const slide = () =>
    slideOf({ ...caption, notes: [`${source} ${CEILING}`, ...caption.notes] }, drawingsIn(chart.current));
  return (
    <Card
      title="Solubility"
      actions={
        query.data && (
          <FigureActions subject="the solubility curve" fileName={`${inchiKey}-solubility`} svg={slide} />
        )
      }
    >
      <div className="fields">
        <span>
          <NumberField
            label="Known solubility"
            placeholder=""
            {...limits}
            value={solubility}
            onChange={(solubility) => amend({ solubility })}
          />{" "}
          <select aria-label="Unit" value={unit} onChange={({ target }) => amend({ unit: target.value })}>
            {Object.keys(UNITS).map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        </span>
        <NumberField
          label="measured at pH"
          placeholder=""
          min={0}
          max={14}
          value={solubilityAt}
          onChange={(solubilityAt) => amend({ solubilityAt })}
        />
        <span className="hint">One value gives the curve. With no pH, it is the intrinsic solubility.</span>
      </div>
      {isGiven && (
        <Await query={query} loading="Working out the curve" failure="There is no curve for this solubility">
          {({ molecule }) => {
            const { curves, solubility } = (molecule.correction?.molecule ?? molecule).at;
            const pH = decimal(axis.grid[axis.point], 1);
            return (
              <>
                <dl className="statistics">
                  <Statistic
                    label={`At pH ${pH}`}
                    value={concentration(curves.logSolubility[axis.point])}
                    note={curves.isAtSolubilityCeiling[axis.point] ? "limited by the salt" : undefined}
                  />
                  <Statistic label="Intrinsic" value={concentration(solubility.intrinsic)} />
                </dl>
                <div ref={chart}>
                  <ProfileChart
                    {...axis}
                    label="log solubility, mol/L"
                    values={curves.logSolubility}
                    isGuess={curves.isAtSolubilityCeiling}
                  />
                </div>
                <p className="hint">{CEILING}</p>
              </>
            );
          }}
        </Await>
      )}
    </Card>
  );
}
