import { useOperation } from "../api/client.js";
import { percent, pHText, signed } from "../format.js";
import { linkBackTo } from "../memory.js";
import { linkTo, type Parameters } from "../route.js";
import { CopyButton, ShowQuery } from "../ui/actions.js";
import { numbersOf } from "../ui/conditions.js";
import { Card, Heading } from "../ui/layout.js";
import { PHField, pHOf } from "../ui/ph-field.js";
import { Await, Empty } from "../ui/states.js";
import { Estimate, PKaValue, strongestFirst, Structure } from "../ui/structure.js";
import { Table, type Column } from "../ui/table.js";
import { inchiKeyIn, type Entry } from "./entries.js";
import { ComparisonQuery, type Compared } from "./operations.js";

/** Each is drawn, and all are in the address. */
const MAX_COMPARED = 50;

interface Row {
  index: number;
  name: string;
  href: string;
  molecule: Compared | undefined;
  failure: string | undefined;
}

export function Comparison({ entries, kept }: { entries: Entry[]; kept: Parameters }) {
  const { library = "" } = kept;
  const pH = pHOf(kept.pH);
  const variables = {
    structures: entries.map(({ structure }) => structure),
    pH,
    library,
    isCorrected: !!library,
    ...numbersOf(kept),
  };
  const query = useOperation(ComparisonQuery, variables, { enabled: entries.length <= MAX_COMPARED });
  if (entries.length > MAX_COMPARED) {
    return (
      <Empty title={`Up to ${MAX_COMPARED} structures can be compared`}>
        These are {entries.length}. Send them as <a href={linkBackTo("file")}>a file</a>.
      </Empty>
    );
  }
  return (
    <>
      <Heading
        title="Comparison"
        actions={
          <>
            <CopyButton content={() => location.href}>Copy link</CopyButton>
            <ShowQuery operation={ComparisonQuery} variables={variables} />
          </>
        }
      />
      <Card title={`${entries.length} structures`} actions={<PHField pH={kept.pH} />}>
        <Await query={query} loading="Predicting" failure="There is no prediction for these structures">
          {({ molecules }) => {
            const rows = molecules.map(({ molecule, error }, index): Row => {
              const { structure, name } = entries[index];
              return {
                index,
                name: name ?? `No. ${index + 1}`,
                href: linkTo("molecule", { structure, name, ...kept }),
                molecule: (molecule?.correction?.molecule ?? molecule)?.at,
                failure: inchiKeyIn(structure) ? "This InChIKey is not known here." : error?.message,
              };
            });
            const first = rows.find(({ molecule }) => molecule);
            return (
              <>
                <Table
                  label="Comparison"
                  rows={rows}
                  columns={columnsOf(first, pH)}
                  keyOf={({ index }) => index}
                />
                {first && (
                  <p className="hint">
                    Δ is the difference from {first.name}. For pKa it is between the strongest acids, or the
                    strongest bases.
                  </p>
                )}
              </>
            );
          }}
        </Await>
      </Card>
    </>
  );
}

function columnsOf(first: Row | undefined, pH: number): Column<Row>[] {
  type Measure = (molecule: Compared) => number | undefined;
  const of = (measure: Measure) => (row?: Row) => row?.molecule && measure(row.molecule);
  const difference = (measure: Measure, row: Row) => {
    const [from, to] = [first, row].map(of(measure));
    if (row === first || from === undefined || to === undefined) return null;
    // Of the values as shown, so that the reader's own subtraction agrees.
    return <span className="difference">Δ {signed(Number(to.toFixed(2)) - Number(from.toFixed(2)), 2)}</span>;
  };
  const values = (title: string, kind: "ACID" | "BASE"): Column<Row> => {
    const strongest: Measure = ({ macroPKas }) => strongestFirst(macroPKas, kind).at(0)?.value;
    return {
      title,
      cell: (row) => (
        <>
          {strongestFirst(row.molecule?.macroPKas ?? [], kind).map((step, index) => (
            <PKaValue key={index} {...step} />
          ))}
          {difference(strongest, row)}
        </>
      ),
      sortBy: of(strongest),
      isHighestFirst: kind === "BASE",
    };
  };
  const logD: Measure = ({ logD }) => logD.value;
  const charge: Measure = ({ netCharge }) => netCharge;
  return [
    {
      title: "Structure",
      cell: ({ molecule, href }) =>
        molecule && (
          <a className="thumbnail" href={href}>
            <Structure svg={molecule.svg} alt={molecule.smiles} />
          </a>
        ),
    },
    {
      title: "Name",
      className: "name",
      cell: ({ name, href, molecule, failure }) => (
        <>
          <a href={href}>{name}</a>
          {failure && <span className="cause">Failed. {failure}</span>}
          <p className="hint">{molecule?.warnings.map(({ message }) => message).join(" ")}</p>
        </>
      ),
      sortBy: ({ name }) => name,
    },
    values("Acidic pKa", "ACID"),
    values("Basic pKa", "BASE"),
    {
      title: `Charge at pH ${pHText(pH)}`,
      className: "number",
      cell: (row) =>
        row.molecule && (
          <>
            {signed(row.molecule.netCharge, 2)}
            {difference(charge, row)}
          </>
        ),
      sortBy: of(charge),
    },
    {
      title: "logD",
      className: "number",
      cell: (row) =>
        row.molecule && (
          <>
            <Estimate {...row.molecule.logD} />
            {difference(logD, row)}
          </>
        ),
      sortBy: of(logD),
    },
    {
      title: "Uncharged",
      className: "number",
      cell: ({ molecule }) => molecule && percent(molecule.fractionUncharged),
      sortBy: ({ molecule }) => molecule?.fractionUncharged,
    },
  ];
}
