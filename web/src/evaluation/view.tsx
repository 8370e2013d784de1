import { useMutation } from "@tanstack/react-query";
import { useOperation } from "../api/client.js";
import { useLatest } from "../api/mutations.js";
import { LibraryChoice } from "../libraries/choice.js";
import { inputOf, MeasurementFileForm, type ChosenFile } from "../libraries/measurement-file.js";
import { LibrariesQuery } from "../libraries/operations.js";
import { PropertyChoice, propertyOf } from "../libraries/property.js";
import { go, type Parameters } from "../route.js";
import { CopyButton, ShowQuery } from "../ui/actions.js";
import { Card, Heading } from "../ui/layout.js";
import { Await, Failure } from "../ui/states.js";
import { Methods } from "./methods.js";
import { DatasetsQuery, EvaluationQuery } from "./operations.js";
import { Results } from "./results.js";
import { inputFor, METHODS, useEvaluation, type Method, type Source, type Upload } from "./source.js";

const UPLOADS = ["evaluation"];

export function EvaluationView(parameters: Parameters) {
  const { dataset = "example", measuredIn, own, library, method: linked = "" } = parameters;
  const method = Object.hasOwn(METHODS, linked) ? (linked as Method) : "GNN";
  const reading = useLatest<Upload, ChosenFile>(UPLOADS);
  const { mutate: read } = useMutation({
    mutationKey: UPLOADS,
    gcTime: Infinity,
    mutationFn: async (chosen: ChosenFile): Promise<Upload> => ({
      id: performance.now(),
      file: await inputOf(chosen),
    }),
  });
  const upload = reading?.data;
  const property = propertyOf(parameters.property);
  const data = own ? upload && { upload } : measuredIn ? { measuredIn } : { dataset };
  const source: Source | undefined = data && { ...data, library, property };
  return (
    <>
      <Heading
        title="Evaluation"
        actions={
          // A link cannot hold a file.
          source &&
          !own && (
            <>
              <CopyButton content={() => location.href}>Copy link</CopyButton>
              <ShowQuery operation={EvaluationQuery} variables={{ input: inputFor(source, method) }} />
            </>
          )
        }
      />
      <SourceChoice {...parameters} dataset={dataset} />
      {own && (
        <Card title={upload?.file.name ?? "Your file"}>
          <MeasurementFileForm isBusy={reading?.status === "pending"} onFile={read} />
          {reading?.error && <Failure title="The file could not be read" error={reading.error} />}
        </Card>
      )}
      {source && <Scored source={source} method={method} />}
    </>
  );
}

function SourceChoice({ dataset, measuredIn, own, library, property }: Parameters & { dataset: string }) {
  const datasets = useOperation(DatasetsQuery, {}).data?.datasets;
  const libraries = useOperation(LibrariesQuery, {}).data?.libraries ?? [];
  const libraryNames = [...new Set([...libraries.map(({ name }) => name), measuredIn])].filter(Boolean);
  const chosen: Parameters = own ? { own: "file" } : measuredIn ? { measuredIn } : { dataset };
  const described = datasets?.find(({ name }) => name === chosen.dataset);
  const option = (text: string | undefined, source: Parameters) => (
    <option key={text} value={JSON.stringify(source)}>
      {text}
    </option>
  );
  return (
    <div className="fields">
      <label>
        Data set{" "}
        <select
          value={JSON.stringify(chosen)}
          onChange={({ target }) =>
            go("evaluation", { ...(JSON.parse(target.value) as Parameters), library })
          }
        >
          {[...new Set(["example", ...(datasets ?? []).map(({ name }) => name), dataset])].map((name) =>
            option(name, { dataset: name }),
          )}
          {option("a file of your own…", { own: "file" })}
          {libraryNames.length > 0 && (
            <optgroup label="Your libraries">
              {libraryNames.map((name) => option(name, { measuredIn: name }))}
            </optgroup>
          )}
        </select>
      </label>
      <PropertyChoice property={propertyOf(property)} />
      {!chosen.measuredIn && <LibraryChoice library={library} />}
      <span className="hint">
        {described && `${described.credit} (${described.licence})`}
        {chosen.measuredIn && "Each molecule is corrected by the others alone."}
        {chosen.dataset && datasets?.length === 0 && (
          <>
            To add public benchmarks, run <code>protomer datasets pull</code> on the server.
          </>
        )}
      </span>
    </div>
  );
}

function Scored({ source, method }: { source: Source; method: Method }) {
  const query = useEvaluation(source, method);
  // When the network has no score the fault is in the data, and the other methods would only repeat it.
  const isHopeless = method === "GNN" && query.isError;
  return (
    <>
      {!isHopeless && (
        <Methods
          source={source}
          chosen={method}
          areOthersDue={!query.isPending}
          property={query.data?.property}
        />
      )}
      <Await query={query} loading="Scoring" failure="These measurements could not be scored">
        {(evaluation) => <Results evaluation={evaluation} source={source} method={method} />}
      </Await>
    </>
  );
}
