import { amend } from "../route.js";
import { NumberField } from "./number-field.js";

const BLOOD_PH = 7.4;

export const pHOf = (linked: string | undefined): number =>
  linked && Number.isFinite(Number(linked)) ? Number(linked) : BLOOD_PH;

export function PHField({ pH }: { pH: string | undefined }) {
  return (
    <NumberField
      label="pH"
      value={pH}
      placeholder={String(BLOOD_PH)}
      min={0}
      max={14}
      onChange={(pH) => amend({ pH })}
    />
  );
}
