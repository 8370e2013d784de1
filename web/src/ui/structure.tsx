import { memo } from "react";
import { decimal } from "../format.js";
import { svgUrl } from "./save.js";

/** The server's drawing, as an image: whatever an SVG holds, there it can neither run nor restyle the page. */
export const Structure = memo(function Structure({ svg, alt }: { svg: string; alt: string }) {
  return <img className="structure" src={svgUrl(svg)} alt={alt} />;
});

interface ValueProps {
  value: number;
  uncertainty: number;
  kind: "ACID" | "BASE";
}

/** The kind is written out as well as coloured. */
export function PKaValue({ value, uncertainty, kind }: ValueProps) {
  return (
    <span className={`pka ${kind.toLowerCase()}`}>
      <strong>{decimal(value)}</strong> <span>± {decimal(uncertainty)}</span>{" "}
      <small>{kind.toLowerCase()}</small>
    </span>
  );
}

/** The values of one kind, from an ascending list: the lowest first for acids, and the highest for bases. */
export function strongestFirst(steps: readonly ValueProps[], kind: ValueProps["kind"]): ValueProps[] {
  const values = steps.filter((step) => step.kind === kind);
  return kind === "ACID" ? values : values.reverse();
}

export function Estimate({ value, uncertainty }: { value: number; uncertainty: number }) {
  return (
    <span className="pka">
      <strong>{decimal(value)}</strong> <span>± {decimal(uncertainty)}</span>
    </span>
  );
}
