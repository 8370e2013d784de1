import { memo } from "react";
import { chargeStep } from "../format.js";
import { CopyButton, FigureActions } from "../ui/actions.js";
import { conditionsText } from "../ui/conditions.js";
import { Card, PKa } from "../ui/layout.js";
import { drawingOf, slideOf, type Caption } from "../ui/slide.js";
import { PKaValue, Structure } from "../ui/structure.js";
import type { Prediction } from "./operations.js";

const KEY = "pKa ± one standard deviation: red for an acid, blue for a protonated base.";

export const Values = memo(function Values({
  molecule,
  caption,
}: {
  molecule: Prediction;
  caption: Caption;
}) {
  const { svg, smiles, inchiKey, macroPKas, mostAcidic, mostBasic } = molecule;
  /** Said only where there is a choice. */
  const rankOf = ({ kind, fromCharge }: Prediction["macroPKas"][number]) =>
    macroPKas.filter((step) => step.kind === kind).length > 1 &&
    (kind === "ACID" ? mostAcidic : mostBasic)?.fromCharge === fromCharge &&
    (kind === "ACID" ? "most acidic" : "most basic");
  return (
    <Card
      title={
        <>
          <PKa /> values
        </>
      }
      actions={
        <>
          <CopyButton content={() => smiles}>Copy SMILES</CopyButton>
          <FigureActions
            subject="the structure"
            fileName={inchiKey}
            svg={() => slideOf({ ...caption, notes: [KEY, ...caption.notes] }, [drawingOf(svg)])}
          />
        </>
      }
    >
      <div className="main-structure" role="group" aria-label="Picture" tabIndex={0}>
        <Structure svg={svg} alt={`The structure of ${smiles}, with each pKa at its atom`} />
      </div>
      {macroPKas.length === 0 ? (
        <p className="verdict">No group gives or takes a proton between pH 0 and 14.</p>
      ) : (
        <>
          <table>
            <thead>
              <tr>
                <th>
                  <PKa />
                </th>
                <th>Group</th>
                <th className="number">Charge</th>
              </tr>
            </thead>
            <tbody>
              {macroPKas.map((step) => (
                <tr key={step.fromCharge}>
                  <td>
                    <PKaValue {...step} />
                  </td>
                  <td>
                    {step.site.group}
                    {step.isComplex && "\u00a0*"}{" "}
                    {rankOf(step) && <span className="hint whole">· {rankOf(step)}</span>}
                  </td>
                  <td className="number">{chargeStep(step.fromCharge)}</td>
                </tr>
              ))}
            </tbody>
          </table>
          <p className="hint">
            In water at {conditionsText(molecule)}. ± is one standard deviation.
            {macroPKas.some(({ isComplex }) => isComplex) &&
              " * Several forms take part, so the value is not this group’s alone."}
          </p>
        </>
      )}
    </Card>
  );
});
