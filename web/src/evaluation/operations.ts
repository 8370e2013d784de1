import { graphql, type ResultOf } from "../api/graphql.js";

export const DatasetsQuery = graphql(`
  query Datasets {
    datasets {
      name
      size
      credit
      licence
    }
  }
`);

const GroupFields = graphql(`
  fragment Scores on GroupScores {
    group
    count
    rmse
    mae
    bias
  }
`);

export const EvaluationQuery = graphql(
  `
    query Evaluation($input: EvaluationInput!) {
      evaluate(input: $input) {
        count
        unmatched
        trainedOn
        property
        sampledFrom
        ignoredColumns
        rmse
        mae
        bias
        r2
        uncorrected {
          count
          rmse
          mae
          bias
          shares {
            within1
          }
        }
        intervals {
          rmse {
            low
            high
          }
          mae {
            low
            high
          }
        }
        shares {
          within1
        }
        byKind {
          ...Scores
        }
        bySiteType {
          ...Scores
        }
        molecules {
          name
          smiles
          values {
            status
            measured
            predicted
            error
            kind
            siteType
            pH
            fromCharge
            temperature
            ionicStrength
          }
        }
        outliers {
          name
          message
        }
        failures {
          name
          message
        }
      }
    }
  `,
  [GroupFields],
);
export type Evaluation = ResultOf<typeof EvaluationQuery>["evaluate"];

export const RowsQuery = graphql(`
  query EvaluationRows($input: EvaluationInput!) {
    evaluate(input: $input) {
      csv
    }
  }
`);
