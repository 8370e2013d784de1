import { graphql, type ResultOf } from "../api/graphql.js";

export const LibrariesQuery = graphql(`
  query Libraries {
    libraries {
      id
      name
      size
    }
  }
`);
export type Library = ResultOf<typeof LibrariesQuery>["libraries"][number];

export const MeasurementsQuery = graphql(`
  query Measurements($name: String!, $offset: Int!) {
    library(name: $name) {
      lipophilicity(offset: $offset, limit: 1000) {
        id
        name
        structure
        smiles
        property
        value
        pH
        temperature
        ionicStrength
        raw
        problem
        notes {
          code
          message
        }
      }
      measurements(offset: $offset, limit: 1000) {
        id
        name
        structure
        smiles
        value: pKa
        fromCharge
        atomIndex
        kind
        temperature
        ionicStrength
        problem
        notes {
          code
          message
        }
        assignment {
          fromCharge
          group
          raw
        }
        steps {
          fromCharge
          group
          raw
        }
      }
    }
  }
`);
type Rows = NonNullable<ResultOf<typeof MeasurementsQuery>["library"]>;
export type Measurement = Rows["measurements"][number];
export type Lipophilicity = Rows["lipophilicity"][number];
export type Row = Measurement | Lipophilicity;

export const LeaveOneOutQuery = graphql(`
  query LeaveOneOut($library: String!, $property: MeasuredProperty) {
    evaluate(input: { library: $library, property: $property }) {
      count
      sampledFrom
      rmse
      mae
      uncorrected {
        rmse
        mae
      }
      molecules {
        values {
          positions
          predicted
        }
      }
    }
  }
`);

export const ExportQuery = graphql(`
  query ExportLibrary($name: String!) {
    library(name: $name) {
      csv
    }
  }
`);

const WrittenFields = graphql(`
  fragment Written on Library {
    id
    name
    report {
      added
      updated
      unchanged
      changes {
        name
        property
        previousValue
        value
      }
      skipped {
        position
        name
        message
      }
      refused {
        position
        name
        message
      }
      ignoredColumns
    }
  }
`);
export type Written = ResultOf<typeof WrittenFields>;
export type RowNote = NonNullable<Written["report"]>["skipped"][number];

export const ImportMutation = graphql(
  `
    mutation ImportMeasurements(
      $library: String!
      $file: MeasurementFile!
      $expect: LibraryExpectation!
      $skipBadRows: Boolean
    ) {
      importMeasurements(library: $library, file: $file, expect: $expect, skipBadRows: $skipBadRows) {
        ...Written
      }
    }
  `,
  [WrittenFields],
);

export const AddMutation = graphql(
  `
    mutation AddMeasurement($library: String!, $measurement: MeasurementInput!) {
      addMeasurements(library: $library, measurements: [$measurement], expect: EXISTING) {
        ...Written
      }
    }
  `,
  [WrittenFields],
);

export const UpdateMutation = graphql(
  `
    mutation UpdateMeasurement($library: String!, $id: Int!, $measurement: MeasurementInput!) {
      updateMeasurement(library: $library, id: $id, measurement: $measurement) {
        ...Written
      }
    }
  `,
  [WrittenFields],
);

export const AddLipophilicityMutation = graphql(
  `
    mutation AddLipophilicity($library: String!, $measurement: LipophilicityInput!) {
      addLipophilicity(library: $library, measurements: [$measurement], expect: EXISTING) {
        ...Written
      }
    }
  `,
  [WrittenFields],
);

export const UpdateLipophilicityMutation = graphql(
  `
    mutation UpdateLipophilicity($library: String!, $id: Int!, $measurement: LipophilicityInput!) {
      updateLipophilicity(library: $library, id: $id, measurement: $measurement) {
        ...Written
      }
    }
  `,
  [WrittenFields],
);

export const RemoveMutation = graphql(`
  mutation RemoveMeasurement($library: String!, $id: Int!) {
    deleteMeasurements(library: $library, ids: [$id]) {
      size
    }
  }
`);

export const RenameMutation = graphql(`
  mutation RenameLibrary($name: String!, $newName: String!) {
    renameLibrary(name: $name, newName: $newName) {
      name
    }
  }
`);

export const DeleteLibraryMutation = graphql(`
  mutation DeleteLibrary($name: String!) {
    deleteLibrary(name: $name) {
      name
    }
  }
`);
