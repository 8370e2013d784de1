import { Float } from "type-graphql";
import { Property, Type } from "./described.js";

@Type("Estimate", "A predicted number.")
export class EstimateType {
  @Property(() => Float, "The prediction.")
  value!: number;

  @Property(() => Float, "One calibrated standard deviation.")
  uncertainty!: number;
}
