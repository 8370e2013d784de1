import { Float, Resolver, Root } from "type-graphql";
import type { Curves } from "../prediction/views/curves.js";
import { logD, logP, logPOfMicrostate } from "../prediction/views/lipophilicity.js";
import type { Microstate } from "../prediction/views/microstate.js";
import type { Prediction } from "../prediction/views/prediction.js";
import { Computed, PH } from "../schema/described.js";
import { EstimateType } from "../schema/lipophilicity.js";
import { MicrostateType } from "../schema/microstate.js";
import { MoleculeType } from "../schema/molecule.js";
import { CurvesType } from "../schema/populations.js";

@Resolver(() => MoleculeType)
class LipophilicityResolver {
  @Computed(
    () => EstimateType,
    "Octanol and water. logP is that of the uncharged forms, and null for a permanent ion.",
    true,
  )
  logP(@Root() molecule: Prediction) {
    return logP(molecule);
  }

  @Computed(
    () => EstimateType,
    "Octanol and water, over all forms. Ions partition too, with a buffer's counter-ions.",
  )
  logD(@Root() molecule: Prediction, @PH() pH: number) {
    return logD(molecule, molecule.conditionsAt(pH));
  }
}

@Resolver(() => MicrostateType)
class MicrostateLipophilicityResolver {
  @Computed(() => EstimateType, "Of this form alone, between octanol and water.")
  logP(@Root() microstate: Microstate) {
    return logPOfMicrostate(microstate);
  }
}

@Resolver(() => CurvesType)
class LipophilicityCurveResolver {
  @Computed(() => [Float], "`Molecule.logD` at each pH.")
  logD(@Root() curves: Curves) {
    return curves.map(logD).map(({ value }) => value);
  }

  @Computed(() => [Float], "One standard deviation of each `logD`.")
  logDUncertainty(@Root() curves: Curves) {
    return curves.map(logD).map(({ uncertainty }) => uncertainty);
  }
}

export const lipophilicityResolvers = [
  LipophilicityResolver,
  MicrostateLipophilicityResolver,
  LipophilicityCurveResolver,
] as const;
