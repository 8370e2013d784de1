import { createTransport } from "@graphiql/toolkit";
import { GraphiQL, HISTORY_PLUGIN, QUERY_BUILDER_PLUGIN } from "graphiql";
import { useMemo } from "react";
import { createRoot } from "react-dom/client";
import batch from "../../examples/batch.graphql";
import forms from "../../examples/forms.graphql";
import network from "../../examples/network.graphql";
import scores from "../../examples/scores.graphql";
import values from "../../examples/values.graphql";
import { send } from "../api/client.js";
import { promptForKey, useKeyState } from "../api/key.js";
import { KeyDialog } from "../ui/key-dialog.js";
import "../styles/graphiql.css";
import "./editor-workers.js";

const linked = new URLSearchParams(location.hash.slice(1));
const tabs = [
  ...(linked.has("query") ? [{ query: linked.get("query"), variables: linked.get("variables") }] : []),
  ...[values, forms, network, batch, scores].map((query) => ({ query })),
];

/** GraphiQL would keep queries on disk, and they may hold unpublished structures. */
const forgetful = { getItem: () => null, setItem() {}, removeItem() {}, clear() {}, length: 0 };
/** Without Collections, which writes to disk whatever the storage is. */
const plugins = [HISTORY_PLUGIN, QUERY_BUILDER_PLUGIN];

const newTransport = () =>
  createTransport({
    url: "graphql",
    fetch: (_url, init) => send("graphql", init),
    // It would otherwise probe for GET, which puts structures in the logs of proxies.
    supportedMethods: ["POST"],
    enableIncrementalDelivery: false,
  });

function Page() {
  const { key } = useKeyState();
  // A new transport for each key makes GraphiQL ask again for the schema that it was refused, and keep its tabs.
  const { transport } = useMemo(() => ({ key, transport: newTransport() }), [key]);
  return (
    <>
      <GraphiQL
        transport={transport}
        defaultTabs={tabs}
        storage={forgetful}
        plugins={plugins}
        isHeadersEditorEnabled={false}
        forcedTheme="light"
        brand={
          <button className="graphiql-button" onClick={() => promptForKey("change")}>
            API key
          </button>
        }
      />
      <KeyDialog />
    </>
  );
}

createRoot(document.getElementById("root")!).render(<Page />);
