import { Float, Resolver, Root } from "type-graphql";
import { AQUEOUS_RANGE } from "../equilibrium/active-sites.js";
import type { Curves } from "../prediction/views/curves.js";
import { ionClass, mostAcidic, mostBasic, speciesAt } from "../prediction/views/ionisation.js";
import { macroPKas } from "../prediction/views/macro-step.js";
import type { Prediction } from "../prediction/views/prediction.js";
import { warningsAt } from "../prediction/views/warnings.js";
import { IonClassType } from "../schema/conditions.js";
import { Computed, PH } from "../schema/described.js";
import { MacroPKaType } from "../schema/microstate.js";
import { MoleculeType, WarningType } from "../schema/molecule.js";
import { CurvesType } from "../schema/populations.js";

@Resolver(() => MoleculeType)
export class IonisationResolver {
  @Computed(
    () => [WarningType],
    "Chemistry outside the model, any approximation that was used, and doubt about the main charge at this pH.",
  )
  warnings(@Root() molecule: Prediction, @PH() pH: number) {
    return warningsAt(molecule, [molecule.conditionsAt(pH)]);
  }

  @Computed(() => MacroPKaType, "The lowest value of an acid, from 0 to 14.", true)
  mostAcidic(@Root() molecule: Prediction) {
    return mostAcidic(macroPKas(molecule, AQUEOUS_RANGE));
  }

  @Computed(() => MacroPKaType, "The highest value of a base, from 0 to 14.", true)
  mostBasic(@Root() molecule: Prediction) {
    return mostBasic(macroPKas(molecule, AQUEOUS_RANGE));
  }

  @Computed(() => Float, "The share with no ionised site. It is 0 for a permanent ion.")
  fractionUncharged(@Root() molecule: Prediction, @PH() pH: number) {
    return speciesAt(molecule, molecule.conditionsAt(pH)).uncharged;
  }

  @Computed(() => Float, "The share with ionised sites and a net charge of 0.")
  fractionZwitterion(@Root() molecule: Prediction, @PH() pH: number) {
    return speciesAt(molecule, molecule.conditionsAt(pH)).zwitterion;
  }

  @Computed(
    () => IonClassType,
    "Whether anions, cations, uncharged forms or zwitterions have the largest share.",
  )
  ionClass(@Root() molecule: Prediction, @PH() pH: number) {
    return ionClass(molecule, molecule.conditionsAt(pH));
  }
}

@Resolver(() => CurvesType)
export class IonisationCurveResolver {
  @Computed(() => [Float], "`Molecule.fractionUncharged` at each pH.")
  fractionUncharged(@Root() curves: Curves) {
    return curves.map(speciesAt).map(({ uncharged }) => uncharged);
  }

  @Computed(() => [Float], "`Molecule.fractionZwitterion` at each pH.")
  fractionZwitterion(@Root() curves: Curves) {
    return curves.map(speciesAt).map(({ zwitterion }) => zwitterion);
  }

  @Computed(() => [IonClassType], "`Molecule.ionClass` at each pH.")
  ionClass(@Root() curves: Curves) {
    return curves.map(ionClass);
  }
}
