import { GraphiQL, type GraphiQLProps } from "graphiql";
import type { ExecutionResult } from "graphql";
import { useMemo } from "react";
import { createRoot } from "react-dom/client";
import batch from "../../examples/batch.graphql";
import forms from "../../examples/forms.graphql";
import network from "../../examples/network.graphql";
import scores from "../../examples/scores.graphql";
import values from "../../examples/values.graphql";
import { postGraphQL } from "../api/client.js";
import { promptForKey, useKeyState } from "../api/key.js";
import { KeyDialog } from "../ui/key-dialog.js";
import "../styles/graphiql.css";

// Version 4 of GraphiQL, as later ones bring an editor that is many times larger to install and to bundle.

const linked = new URLSearchParams(location.hash.slice(1));
const tabs = [
  ...(linked.has("query") ? [{ query: linked.get("query"), variables: linked.get("variables") }] : []),
  ...[values, forms, network, batch, scores].map((query) => ({ query })),
];

/** GraphiQL would keep queries on disk, and they may hold unpublished structures. */
const forgetful = { getItem: () => null, setItem() {}, removeItem() {}, clear() {}, length: 0 };

const newFetcher = (): GraphiQLProps["fetcher"] => async (body) =>
  (await postGraphQL(body)).json() as Promise<ExecutionResult>;

function Page() {
  const { key } = useKeyState();
  // A new fetcher for each key makes GraphiQL ask again for the schema that it was refused, and keep its tabs.
  const { fetcher } = useMemo(() => ({ key, fetcher: newFetcher() }), [key]);
  return (
    <>
      <GraphiQL
        fetcher={fetcher}
        defaultTabs={tabs}
        // GraphiQL does not take the first tab's variables from `defaultTabs`.
        variables={linked.get("variables") ?? undefined}
        storage={forgetful}
        isHeadersEditorEnabled={false}
        forcedTheme="light"
      >
        <GraphiQL.Logo>
          <button className="graphiql-button" onClick={() => promptForKey("change")}>
            API key
          </button>
        </GraphiQL.Logo>
      </GraphiQL>
      <KeyDialog />
    </>
  );
}

createRoot(document.getElementById("root")!).render(<Page />);
