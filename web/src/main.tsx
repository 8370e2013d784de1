import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { queryClient } from "./api/client.js";
import { App } from "./app.js";
import { ignoreStrayDrops } from "./ui/drop-zone.js";
import "./styles/workbench.css";

ignoreStrayDrops();
createRoot(document.getElementById("root")!).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
