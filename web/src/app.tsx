import type { ComponentType } from "react";
import { useOperation } from "./api/client.js";
import { graphql } from "./api/graphql.js";
import { promptForKey, useKeyState } from "./api/key.js";
import { EvaluationView } from "./evaluation/view.js";
import { FileView } from "./file/view.js";
import { LibrariesView } from "./libraries/view.js";
import { linkBackTo } from "./memory.js";
import { MoleculeView } from "./molecule/view.js";
import { linkTo, useRoute, type Parameters, type View } from "./route.js";
import { KeyDialog } from "./ui/key-dialog.js";
import { Boundary, Empty } from "./ui/states.js";

const VIEWS: { view: View; label: string; Content: ComponentType<Parameters> }[] = [
  { view: "molecule", label: "Molecule", Content: MoleculeView },
  { view: "file", label: "Files", Content: FileView },
  { view: "libraries", label: "Libraries", Content: LibrariesView },
  { view: "evaluation", label: "Evaluation", Content: EvaluationView },
];

const ModelQuery = graphql(`
  query Model {
    model {
      version
    }
  }
`);

export function App() {
  const route = useRoute();
  const { key } = useKeyState();
  // This also finds out at once whether the server wants a key.
  const model = useOperation(ModelQuery, {}).data?.model;
  const Content = VIEWS.find(({ view }) => view === route.view)?.Content ?? NoSuchView;
  return (
    <>
      <header className="masthead">
        <a className="brand" href={linkTo("molecule")}>
          <img src="assets/icon.svg" alt="" width={26} height={26} />
          Protomer
        </a>
        <nav aria-label="Views">
          {VIEWS.map(({ view, label }) => (
            <a key={view} href={linkBackTo(view)} aria-current={view === route.view ? "page" : undefined}>
              {label}
            </a>
          ))}
        </nav>
        <div className="actions">
          <a className="button quiet" href="graphiql" target="_blank" rel="opener">
            GraphiQL
          </a>
          {key && (
            <button className="quiet" onClick={() => promptForKey("change")}>
              API key
            </button>
          )}
        </div>
      </header>
      <main>
        <Boundary key={route.view}>
          <Content {...route.parameters} />
        </Boundary>
      </main>
      <footer>
        Predictions for water{model && ` · Model ${model.version}`} ·{" "}
        <a href="assets/licences.txt">Licences</a>
      </footer>
      <KeyDialog />
    </>
  );
}

const NoSuchView = () => <Empty title="There is no such view">Choose one at the top of the page.</Empty>;
