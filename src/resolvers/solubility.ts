import { Arg, Float, Resolver, Root } from "type-graphql";
import type { Curves } from "../prediction/views/curves.js";
import type { Prediction } from "../prediction/views/prediction.js";
import { Solubility } from "../prediction/views/solubility.js";
import { rounded } from "../rounded.js";
import { CEILING, Intrinsic, Measured, MeasuredAt, SolubilityType } from "../schema/conditions.js";
import { Computed, PH } from "../schema/described.js";
import { MoleculeType } from "../schema/molecule.js";
import { CurvesType } from "../schema/populations.js";

@Resolver(() => MoleculeType)
class MoleculeSolubilityResolver {
  @Computed(() => Float, `log10 mol/L at this pH, from the intrinsic solubility in the same unit. ${CEILING}`)
  logSolubility(
    @Root() molecule: Prediction,
    @Arg("intrinsic", () => Float, { description: "The solubility of the forms of net charge 0." })
    intrinsic: number,
    @PH() pH: number,
  ) {
    return new Solubility(molecule, { intrinsic }).at(pH);
  }

  @Computed(() => SolubilityType, "From the intrinsic solubility, or from one measured point.")
  solubility(
    @Root() molecule: Prediction,
    @Intrinsic() intrinsic: number,
    @Measured() measured: number,
    @MeasuredAt() measuredAt: number,
  ) {
    return new Solubility(molecule, { intrinsic, measured, measuredAt });
  }
}

@Resolver(() => SolubilityType)
class SolubilityResolver {
  @Computed(
    () => Float,
    "Of the forms of net charge 0. Only a guess if it comes from a point at the ceiling.",
  )
  intrinsic(@Root() solubility: Solubility) {
    return rounded(solubility.intrinsic, 3);
  }

  @Computed(() => Float, "Of all forms together.")
  logSolubility(@Root() solubility: Solubility, @PH() pH: number) {
    return solubility.at(pH);
  }

  @Computed(
    () => Boolean,
    "True where the value is the ceiling's, and so only a guess at the salt's solubility.",
  )
  isAtCeiling(@Root() solubility: Solubility, @PH() pH: number) {
    return solubility.isAtCeiling(pH);
  }
}

@Resolver(() => CurvesType)
class SolubilityCurveResolver {
  @Computed(() => [Float], "`Solubility.logSolubility` at each pH.")
  logSolubility(
    @Root() curves: Curves,
    @Intrinsic() intrinsic: number,
    @Measured() measured: number,
    @MeasuredAt() measuredAt: number,
  ) {
    const solubility = new Solubility(curves.molecule, { intrinsic, measured, measuredAt });
    return curves.pH.map((pH) => solubility.at(pH));
  }

  @Computed(() => [Boolean], "`Solubility.isAtCeiling` at each pH.")
  isAtSolubilityCeiling(
    @Root() curves: Curves,
    @Intrinsic() intrinsic: number,
    @Measured() measured: number,
    @MeasuredAt() measuredAt: number,
  ) {
    const solubility = new Solubility(curves.molecule, { intrinsic, measured, measuredAt });
    return curves.pH.map((pH) => solubility.isAtCeiling(pH));
  }
}

export const solubilityResolvers = [
  MoleculeSolubilityResolver,
  SolubilityResolver,
  SolubilityCurveResolver,
] as const;
