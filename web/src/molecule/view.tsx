import { useState } from "react";
import { retryFailed, useOperation } from "../api/client.js";
import { settingsIn } from "../memory.js";
import { go, type Parameters } from "../route.js";
import { ShowQuery } from "../ui/actions.js";
import { numbersOf } from "../ui/conditions.js";
import { Await, Empty } from "../ui/states.js";
import { Comparison } from "./comparison.js";
import { Corrections } from "./corrections.js";
import { entriesIn, inchiKeyIn, type Entry } from "./entries.js";
import { CorrectedQuery, LookupQuery, MoleculeQuery } from "./operations.js";
import { pictureSizeFor } from "./picture-size.js";
import { Report } from "./report.js";
import { StructureInput } from "./structure-input.js";

const STATES = { loading: "Predicting", failure: "There is no prediction for this input" };

export function MoleculeView(parameters: Parameters) {
  const { structure: input = "", name, pH } = parameters;
  const typed = entriesIn(input);
  const inchiKeys = typed.flatMap(({ structure }) => inchiKeyIn(structure) ?? []);
  const lookup = useOperation(LookupQuery, { inchiKeys }, { enabled: inchiKeys.length > 0, staleTime: 0 });
  const known = new Map(
    lookup.data?.moleculesByInchiKey.map((found, index) => [inchiKeys[index], found?.smiles]),
  );
  const entries = typed.map((entry) => ({
    ...entry,
    structure: known.get(inchiKeyIn(entry.structure) ?? "") ?? entry.structure,
  }));
  const kept = { pH, ...settingsIn(parameters) };

  function submit(structure: string) {
    if (structure === input) retryFailed();
    else go("molecule", { structure, ...kept });
  }
  const content = () =>
    entries.length > 1 ? (
      <Comparison entries={entries} kept={kept} />
    ) : inchiKeyIn(entries[0].structure) ? (
      <Empty title="This InChIKey is not known here">
        A key finds only a molecule that has been predicted before. Enter its structure once.
      </Empty>
    ) : (
      <Single
        key={entries[0].structure}
        structure={entries[0].structure}
        name={name ?? entries[0].name}
        parameters={parameters}
      />
    );
  return (
    <>
      <StructureInput structure={input} lookedUp={entries.at(-1)?.structure} kept={kept} onSubmit={submit} />
      {entries.length === 0 ? (
        <Empty title="Where does your molecule ionise?">
          Enter or draw a structure, or pick an example. Salts, ions and tautomers all give the same answer.
        </Empty>
      ) : inchiKeys.length > 0 ? (
        <Await query={lookup} loading="Looking up the key" failure="The key could not be looked up">
          {content}
        </Await>
      ) : (
        content()
      )}
    </>
  );
}

function Single({ structure, name, parameters }: Entry & { parameters: Parameters }) {
  const { library = "" } = parameters;
  const [size] = useState(() => pictureSizeFor(structure, innerWidth));
  const variables = { structure, ...size, ...numbersOf(parameters) };
  const plain = useOperation(MoleculeQuery, variables, { enabled: !library });
  const corrected = useOperation(CorrectedQuery, { ...variables, library }, { enabled: !!library });
  const shown = { structure, name, parameters };
  return library ? (
    <Await query={corrected} {...STATES}>
      {({ molecule: { correction } }) => (
        <Report
          {...shown}
          molecule={correction.molecule.at}
          showQuery={<ShowQuery operation={CorrectedQuery} variables={{ ...variables, library }} />}
        >
          <Corrections
            sites={correction.sites}
            lipophilicity={correction.lipophilicity}
            library={library}
            isShifted={!!(parameters.temperature || parameters.ionicStrength)}
          />
        </Report>
      )}
    </Await>
  ) : (
    <Await query={plain} {...STATES}>
      {({ molecule }) => (
        <Report
          {...shown}
          molecule={molecule.at}
          showQuery={<ShowQuery operation={MoleculeQuery} variables={variables} />}
        />
      )}
    </Await>
  );
}
