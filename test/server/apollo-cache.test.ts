import { ApolloClient, gql, HttpLink, InMemoryCache } from "@apollo/client";
import { temporaryServer } from "../support/server.js";

let client;
beforeAll(async () => {
  const { url } = await temporaryServer();
  client = new ApolloClient({ link: new HttpLink({ uri: `${url}/graphql` }), cache: new InMemoryCache() });
  const mutation = gql`
    mutation ($library: String!, $measurements: [MeasurementInput!]!) {
      addMeasurements(library: $library, measurements: $measurements) {
        id
        size
      }
    }
  `;
  for (const [library, pKa] of [
    ["low", 4],
    ["high", 5.5],
  ]) {
    await client.mutate({ mutation, variables: { library, measurements: [{ structure: "CC(=O)O", pKa }] } });
  }
});

/** What the cache gives for each set of variables, once all of them have been fetched. */
async function fromCache(query, allVariables) {
  for (const variables of allVariables) await client.query({ query, variables });
  return allVariables.map((variables) => client.readQuery({ query, variables }));
}

test("each library keeps its own measurements, and an edit reaches the cache", async () => {
  const query = gql`
    query ($name: String!) {
      library(name: $name) {
        id
        measurements {
          id
          pKa
        }
      }
    }
  `;
  const rows = async () =>
    (await fromCache(query, [{ name: "low" }, { name: "high" }])).map(({ library }) => library.measurements);
  const [low, high] = await rows();
  expect([low, high]).toMatchObject([[{ pKa: 4 }], [{ pKa: 5.5 }]]);

  await client.mutate({
    mutation: gql`
      mutation ($id: Int!) {
        updateMeasurement(library: "high", id: $id, measurement: { structure: "CC(=O)O", pKa: 6 }) {
          id
          written {
            id
            pKa
          }
        }
      }
    `,
    variables: { id: high[0].id },
  });
  expect(await rows()).toMatchObject([[{ pKa: 4 }], [{ pKa: 6 }]]);
});

test("a molecule is one entry for each drawing, correction and medium", async () => {
  const query = gql`
    fragment Values on Molecule {
      id
      macroPKas {
        value
      }
      sites {
        atomIndex
      }
    }
    query ($structure: String!, $library: String!) {
      molecule(structure: $structure) {
        ...Values
        at(ionicStrength: 0.15) {
          ...Values
        }
        correction(library: $library) {
          molecule {
            ...Values
            at(ionicStrength: 0.15) {
              ...Values
            }
          }
        }
      }
    }
  `;
  const asked = ["CC(=O)O", "OC(C)=O"].flatMap((structure) =>
    ["low", "high"].map((library) => ({ structure, library })),
  );
  const cached = await fromCache(query, asked);
  for (const [position, variables] of asked.entries()) {
    expect(cached[position]).toEqual(
      (await client.query({ query, variables, fetchPolicy: "no-cache" })).data,
    );
  }
  const ids = cached.flatMap(({ molecule, molecule: { correction } }) =>
    [molecule, molecule.at, correction.molecule, correction.molecule.at].map(({ id }) => id),
  );
  expect(new Set(ids).size).toBe(2 * 3 * 2);
});
