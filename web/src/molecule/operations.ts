import { graphql, type ResultOf } from "../api/graphql.js";

/** As in the operations below. */
export const MAX_FORMS = 40;

// One request holds every position of the pH slider, so moving it asks the server for nothing.
const PredictionFields = graphql(`
  fragment Prediction on Molecule {
    inchiKey
    smiles
    svg(width: $width, height: $height, labels: PKA_AND_UNCERTAINTY)
    temperature
    ionicStrength
    isoelectricPoint
    logP {
      value
      uncertainty
    }
    mostAcidic {
      fromCharge
    }
    mostBasic {
      fromCharge
    }
    warnings {
      code
      message
    }
    removed {
      name
      count
    }
    macroPKas {
      value
      uncertainty
      fromCharge
      kind
      isComplex
      site {
        group
      }
    }
    curves(step: 0.1) {
      pH
      netCharge
      fractionUncharged
      fractionZwitterion
      ionClass
      logD
      logDUncertainty
      charges {
        charge
        fractions
      }
      microstates(minFraction: 1e-7, limit: 40) {
        fractions
        microstate {
          key
          charge
          multiplicity
          smiles
          svg(width: 300, height: 190, labels: NONE)
        }
      }
    }
    microstateCount(minFraction: 0.01)
    transitions(minFraction: 1e-7, limit: 40) {
      microPKa
      uncertainty
      kind
      site {
        group
      }
      protonated {
        key
      }
      deprotonated {
        key
      }
    }
  }
`);
export type Prediction = ResultOf<typeof PredictionFields>;

export const MoleculeQuery = graphql(
  `
    query Molecule(
      $structure: String!
      $width: Int!
      $height: Int!
      $temperature: Float
      $ionicStrength: Float
    ) {
      molecule(structure: $structure) {
        at(temperature: $temperature, ionicStrength: $ionicStrength) {
          ...Prediction
        }
      }
    }
  `,
  [PredictionFields],
);

export const LookupQuery = graphql(`
  query Lookup($inchiKeys: [String!]!) {
    moleculesByInchiKey(inchiKeys: $inchiKeys) {
      smiles
    }
  }
`);

export const FormMolblockQuery = graphql(`
  query FormMolblocks($structure: String!) {
    molecule(structure: $structure) {
      microstates(minFraction: 1e-9, limit: 128) {
        key
        molblock
      }
    }
  }
`);

export const CorrectedQuery = graphql(
  `
    query CorrectedMolecule(
      $structure: String!
      $library: String!
      $width: Int!
      $height: Int!
      $temperature: Float
      $ionicStrength: Float
    ) {
      molecule(structure: $structure) {
        correction(library: $library) {
          molecule {
            at(temperature: $temperature, ionicStrength: $ionicStrength) {
              ...Prediction
            }
          }
          lipophilicity {
            fit
            shift
            neighbours {
              name
              smiles
              likeness
              readings {
                pH
                measured
                raw
              }
            }
          }
          sites {
            fromCharge
            site {
              group
            }
            raw
            corrected
            fit
            explanation
            a
            b
            rmsd
            neighbours {
              name
              smiles
              similarity
              measured
              raw
            }
          }
        }
      }
    }
  `,
  [PredictionFields],
);
export type LipophilicityFit = ResultOf<typeof CorrectedQuery>["molecule"]["correction"]["lipophilicity"];
export type SiteCorrection = ResultOf<typeof CorrectedQuery>["molecule"]["correction"]["sites"][number];

const ComparedFields = graphql(`
  fragment Compared on Molecule {
    smiles
    svg(width: 300, height: 170)
    netCharge(pH: $pH)
    fractionUncharged(pH: $pH)
    logD(pH: $pH) {
      value
      uncertainty
    }
    macroPKas {
      value
      uncertainty
      kind
    }
    warnings(pH: $pH) {
      message
    }
  }
`);
export type Compared = ResultOf<typeof ComparedFields>;

export const ComparisonQuery = graphql(
  `
    query Comparison(
      $structures: [String!]!
      $pH: Float!
      $library: String!
      $isCorrected: Boolean!
      $temperature: Float
      $ionicStrength: Float
    ) {
      molecules(structures: $structures) {
        error {
          message
        }
        molecule {
          at(temperature: $temperature, ionicStrength: $ionicStrength) {
            ...Compared
          }
          correction(library: $library) @include(if: $isCorrected) {
            molecule {
              at(temperature: $temperature, ionicStrength: $ionicStrength) {
                ...Compared
              }
            }
          }
        }
      }
    }
  `,
  [ComparedFields],
);

const SolubilityFields = graphql(`
  fragment Solubility on Molecule {
    at(temperature: $temperature, ionicStrength: $ionicStrength) {
      solubility(intrinsic: $intrinsic, measured: $measured, measuredAt: $measuredAt) {
        intrinsic
      }
      curves(step: 0.1) {
        logSolubility(intrinsic: $intrinsic, measured: $measured, measuredAt: $measuredAt)
        isAtSolubilityCeiling(intrinsic: $intrinsic, measured: $measured, measuredAt: $measuredAt)
      }
    }
  }
`);

export const SolubilityQuery = graphql(
  `
    query Solubility(
      $structure: String!
      $library: String!
      $isCorrected: Boolean!
      $temperature: Float
      $ionicStrength: Float
      $intrinsic: Float
      $measured: Float
      $measuredAt: Float
    ) {
      molecule(structure: $structure) {
        ...Solubility
        correction(library: $library) @include(if: $isCorrected) {
          molecule {
            ...Solubility
          }
        }
      }
    }
  `,
  [SolubilityFields],
);
