import { ConditionsResolver } from "./conditions.js";
import { DepictionResolver, MicrostateDepictionResolver } from "./depictions.js";
import { EvaluationResolver } from "./evaluation.js";
import { IonisationCurveResolver, IonisationResolver } from "./ionisation.js";
import { jobResolvers } from "./jobs.js";
import { storageResolvers } from "./storage.js";
import { libraryResolvers } from "./libraries.js";
import { lipophilicityResolvers } from "./lipophilicity.js";
import { MacroPKaResolver, TransitionResolver } from "./macro-pka.js";
import { MoleculeIdResolver } from "./molecule-id.js";
import { MoleculeResolver } from "./molecule.js";
import { CurvesResolver, MicrostatePopulationResolver, PopulationsResolver } from "./populations.js";
import { QueryResolver } from "./query.js";
import { solubilityResolvers } from "./solubility.js";
import { spectrumResolvers } from "./spectrum.js";

export const resolvers = [
  QueryResolver,
  MoleculeResolver,
  MoleculeIdResolver,
  MacroPKaResolver,
  TransitionResolver,
  ConditionsResolver,
  IonisationResolver,
  IonisationCurveResolver,
  PopulationsResolver,
  MicrostatePopulationResolver,
  CurvesResolver,
  DepictionResolver,
  MicrostateDepictionResolver,
  EvaluationResolver,
  ...solubilityResolvers,
  ...lipophilicityResolvers,
  ...libraryResolvers,
  ...spectrumResolvers,
  ...jobResolvers,
  ...storageResolvers,
] as const;
