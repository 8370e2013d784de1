import { useEffect, useMemo, useState, type ReactNode } from "react";
import { amend, type Parameters } from "../route.js";
import { CopyButton } from "../ui/actions.js";
import { conditionsText } from "../ui/conditions.js";
import { Heading } from "../ui/layout.js";
import { pHOf } from "../ui/ph-field.js";
import { Notice } from "../ui/states.js";
import { FormDialog } from "./form-dialog.js";
import { formsOf } from "./forms.js";
import { MeasuredValue } from "./measured-value.js";
import { Network } from "./network.js";
import type { Prediction } from "./operations.js";
import { Populations } from "./populations.js";
import { isLarge } from "./picture-size.js";
import { RankedForms } from "./ranked-forms.js";
import { Solubility } from "./solubility.js";
import { Values } from "./values.js";

/** Browsers refuse to rewrite the address as often as a slider moves. */
const LINK_DELAY_MS = 250;

interface Props {
  molecule: Prediction;
  structure: string;
  name: string | undefined;
  parameters: Parameters;
  showQuery: ReactNode;
  /** Goes under the values. */
  children?: ReactNode;
}

export function Report({ molecule, structure, name, parameters, showQuery, children }: Props) {
  const { curves, removed } = molecule;
  const forms = useMemo(() => formsOf(curves), [curves]);
  const [point, setPoint] = usePoint(curves.pH, parameters.pH);
  const [litKey, setLitKey] = useState<string>();
  const [openKey, setOpenKey] = useState<string>();
  const spotlight = useMemo(() => ({ key: litKey, set: setLitKey, open: setOpenKey }), [litKey]);
  const { library } = parameters;
  const caption = useMemo(
    () => ({
      title: name ?? molecule.inchiKey,
      notes: [
        `Predicted by Protomer for water at ${conditionsText(molecule)}${library ? `, corrected with “${library}”` : ""}.`,
      ],
    }),
    [name, molecule, library],
  );
  const opened = forms.find(({ key }) => key === openKey);
  return (
    <div className={isLarge(structure) ? "report large" : "report"}>
      <Heading
        title={name ?? "Prediction"}
        actions={
          <>
            <CopyButton content={() => location.href}>Copy link</CopyButton>
            {showQuery}
          </>
        }
      >
        <code>{molecule.inchiKey}</code>
      </Heading>
      {structureWarnings(molecule).map(({ message }) => (
        <Notice key={message} warning>
          {message}
        </Notice>
      ))}
      {removed.length > 0 && (
        <Notice>
          Taken off before the prediction:{" "}
          {removed.map(({ name, count }) => (count > 1 ? `${name} (${count})` : name)).join(", ")}.
        </Notice>
      )}
      <MeasuredValue
        molecule={molecule}
        measured={parameters.measured}
        of={parameters.of}
        step={parameters.step}
      />
      <div className="columns">
        <Values molecule={molecule} caption={caption} />
        <Populations
          molecule={molecule}
          forms={forms}
          point={point}
          onPoint={setPoint}
          caption={caption}
          spotlight={spotlight}
        />
      </div>
      {children}
      <RankedForms molecule={molecule} forms={forms} point={point} spotlight={spotlight} />
      <Solubility
        {...{ structure, parameters, caption }}
        inchiKey={molecule.inchiKey}
        axis={{ grid: curves.pH, point, onPoint: setPoint }}
      />
      {forms.length > 1 && (
        <Network molecule={molecule} forms={forms} point={point} caption={caption} spotlight={spotlight} />
      )}
      {opened && (
        <FormDialog
          form={opened}
          molecule={molecule}
          structure={structure}
          onClose={() => setOpenKey(undefined)}
        />
      )}
    </div>
  );
}

/** The doubt about the charge is for pH 7.4, and the slider has its own. */
const structureWarnings = ({ warnings }: Prediction) =>
  warnings.filter(({ code }) => code !== "CHARGE_IN_DOUBT");

/** The slider's place on the curves' grid. It moves at once, and the link follows when it rests. */
function usePoint(grid: readonly number[], linkedPH: string | undefined) {
  const [moved, setMoved] = useState<number>();
  useEffect(() => {
    if (moved === undefined) return;
    const timer = setTimeout(() => {
      amend({ pH: grid[moved].toFixed(1) });
      setMoved((latest) => (latest === moved ? undefined : latest));
    }, LINK_DELAY_MS);
    return () => clearTimeout(timer);
  }, [moved, grid]);
  const pH = pHOf(linkedPH);
  const distances = grid.map((value) => Math.abs(value - pH));
  return [moved ?? distances.indexOf(Math.min(...distances)), setMoved] as const;
}
