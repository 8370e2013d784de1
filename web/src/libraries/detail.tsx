import { useMutation, type UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import { request, useOperation } from "../api/client.js";
import type { ResultOf } from "../api/graphql.js";
import { refreshLibraries } from "../api/mutations.js";
import { counted, decimal } from "../format.js";
import { followLibrary, linkBackTo } from "../memory.js";
import { leaveFor, linkTo, useRoute } from "../route.js";
import { ShowQuery } from "../ui/actions.js";
import { DeleteButton } from "../ui/delete-button.js";
import { Card, Heading, Statistic } from "../ui/layout.js";
import { saveFile } from "../ui/save.js";
import { Await, Failure } from "../ui/states.js";
import { Measurements } from "./measurements.js";
import {
  DeleteLibraryMutation,
  ExportQuery,
  LeaveOneOutQuery,
  MeasurementsQuery,
  type Library,
} from "./operations.js";
import { PROPERTIES, propertyOf, type Property } from "./property.js";
import { RenameButton } from "./rename.js";
import { useRows } from "./rows.js";
import { Upload } from "./upload.js";
import { WriteReport } from "./write-report.js";

export function LibraryDetail({ library }: { library: Library }) {
  const { name, size } = library;
  const rows = useRows(name);
  const has = (property: Property) => !!rows.data?.[property].length;
  const property =
    propertyOf(useRoute().parameters.property) ?? (Object.keys(PROPERTIES) as Property[]).find(has) ?? "PKA";
  const scores = useOperation(LeaveOneOutQuery, { library: name, property }, { enabled: has(property) });
  const after = useMemo(() => {
    const values = scores.data?.evaluate.molecules.flatMap((molecule) => molecule.values) ?? [];
    return new Map(values.flatMap(({ positions, predicted }) => positions.map((id) => [id, predicted])));
  }, [scores.data]);
  const exporting = useMutation({
    mutationFn: async () => {
      const { library } = await request(ExportQuery, { name });
      if (!library) throw new Error("The library no longer exists.");
      saveFile(`${name}.csv`, library.csv);
    },
  });
  async function remove() {
    await request(DeleteLibraryMutation, { name });
    followLibrary(name);
    leaveFor(linkTo("libraries"));
    await refreshLibraries();
  }
  return (
    <>
      <Heading
        title={name}
        actions={
          <>
            <a className="button primary" href={linkBackTo("molecule", { library: name })}>
              Correct a molecule
            </a>
            <button disabled={exporting.isPending} onClick={() => exporting.mutate()}>
              Export CSV
            </button>
            <RenameButton name={name} />
            <DeleteButton title="Delete this library?" onDelete={remove}>
              “{name}” and its {counted(size, "measurement")} cannot be brought back.
            </DeleteButton>
            <ShowQuery operation={MeasurementsQuery} variables={{ name, offset: 0 }} />
          </>
        }
      >
        <p className="hint">{counted(size, "measurement")}</p>
      </Heading>
      {exporting.error && <Failure title="The library was not exported" error={exporting.error} />}
      <WriteReport library={library} />
      <div className="columns">
        <Card title={`${PROPERTIES[property]} before and after`}>
          {has(property) ? (
            <LeaveOneOut query={scores} plotLink={linkTo("evaluation", { measuredIn: name, property })} />
          ) : (
            rows.data && <p className="hint">There is nothing to score yet.</p>
          )}
        </Card>
        <Card title="Add or update from a file">
          <Upload library={library} />
        </Card>
      </div>
      <Measurements library={library} query={rows} property={property} after={after} />
    </>
  );
}

function LeaveOneOut({
  query,
  plotLink,
}: {
  plotLink: string;
  query: UseQueryResult<ResultOf<typeof LeaveOneOutQuery>>;
}) {
  return (
    <Await query={query} loading="Scoring the library" failure="The library could not be scored">
      {({ evaluate: { count, sampledFrom, rmse, mae, uncorrected } }) => (
        <>
          <dl className="statistics">
            <Statistic label="RMSE" value={`${decimal(uncorrected!.rmse)} → ${decimal(rmse)}`} />
            <Statistic label="MAE" value={`${decimal(uncorrected!.mae)} → ${decimal(mae)}`} />
          </dl>
          <p className="hint">
            The error over {counted(count, "value")}
            {sampledFrom != null && `, a sample of the ${sampledFrom.toLocaleString("en")}`}, without and then
            with the correction. Here and in the table, each molecule is corrected by the others alone, as the
            next compound of the series would be.
          </p>
          <a href={plotLink}>See the plot</a>
        </>
      )}
    </Await>
  );
}
