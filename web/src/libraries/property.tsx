import { amend } from "../route.js";

export const PROPERTIES = { PKA: "pKa", LOG_D: "logD", LOG_P: "logP" };
export type Property = keyof typeof PROPERTIES;

export const propertyOf = (linked = ""): Property | undefined =>
  Object.hasOwn(PROPERTIES, linked) ? (linked as Property) : undefined;

interface Props {
  property: Property | undefined;
  /** Follows each name. Without it, the choice may be left to the data. */
  countOf?: (property: Property) => number;
}

export function PropertyChoice({ property, countOf }: Props) {
  return (
    <label>
      Property{" "}
      <select
        value={property ?? ""}
        onChange={({ target }) => amend({ property: target.value, method: undefined, page: undefined })}
      >
        {!countOf && <option value="">automatic</option>}
        {(Object.keys(PROPERTIES) as Property[]).map((each) => (
          <option key={each} value={each}>
            {PROPERTIES[each]}
            {countOf && ` (${countOf(each).toLocaleString("en")})`}
          </option>
        ))}
      </select>
    </label>
  );
}
