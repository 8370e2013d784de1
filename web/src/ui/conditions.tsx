import { NumberField } from "./number-field.js";

/** As typed or linked. What is empty is left to the server. */
export interface Conditions {
  temperature?: string;
  ionicStrength?: string;
}

interface Numbers {
  temperature?: number | null;
  ionicStrength?: number | null;
}

export const CONDITION_LIMITS = {
  temperature: { placeholder: "25", min: 0, max: 60 },
  ionicStrength: { placeholder: "0", min: 0, max: 0.5 },
};

export const numbersOf = ({ temperature, ionicStrength }: Conditions) => ({
  temperature: temperature ? Number(temperature) : undefined,
  ionicStrength: ionicStrength ? Number(ionicStrength) : undefined,
});

/** Those that differ from the defaults, for a link. */
export const linkedConditions = ({ temperature, ionicStrength }: Numbers) => ({
  temperature: temperature === 25 ? undefined : temperature?.toString(),
  ionicStrength: ionicStrength ? ionicStrength.toString() : undefined,
});

/** Empty if neither is stated. */
export function conditionsText({ temperature, ionicStrength }: Numbers): string {
  const parts = [
    temperature != null && `${temperature} °C`,
    ionicStrength != null && `ionic strength ${ionicStrength} M`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function ConditionFields({
  value,
  onChange,
}: {
  value: Conditions;
  onChange: (change: Conditions) => void;
}) {
  return (
    <>
      <NumberField
        label="Temperature"
        unit="°C"
        {...CONDITION_LIMITS.temperature}
        value={value.temperature}
        onChange={(temperature) => onChange({ temperature })}
      />
      <NumberField
        label="Ionic strength"
        unit="M"
        {...CONDITION_LIMITS.ionicStrength}
        value={value.ionicStrength}
        onChange={(ionicStrength) => onChange({ ionicStrength })}
      />
    </>
  );
}
