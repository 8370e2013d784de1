import type { IncomingHttpHeaders } from "node:http";
import type { Gatekeeper } from "./gatekeeper.js";
import { Refusal } from "./refusal.js";
import { isLoopback, type Settings } from "./settings.js";

/** Keeps other web sites, and other machines, from using a server that trusts its own machine. */
export async function checkSender(
  headers: IncomingHttpHeaders,
  { allowedOrigins }: Settings,
  gatekeeper: Gatekeeper,
): Promise<void> {
  const { host = "", origin } = headers;
  if (!URL.canParse(`http://${host}`))
    throw new Refusal(400, "BAD_REQUEST", "The Host header is not a host.");

  // A site whose name was pointed at 127.0.0.1 is same-origin to the browser, but still sends that name.
  // With keys the name does not matter, as such a site has no key.
  if ((!isLoopback(hostname(host)) || isProxied(headers)) && !(await gatekeeper.requiresKeys())) {
    throw new Refusal(
      403,
      "HOST_NOT_ALLOWED",
      "This server runs without API keys, so it answers only at localhost. " +
        "To serve another host name or through a proxy, create a key or set PROTOMER_REQUIRE_KEYS=true.",
    );
  }

  const isOwnPage = origin === `http://${host}` || origin === `https://${host}`;
  if (origin !== undefined && !isOwnPage && !allowedOrigins.includes(origin)) {
    throw new Refusal(
      403,
      "ORIGIN_NOT_ALLOWED",
      "Pages from this origin may not use the server. The operator can add it to PROTOMER_ALLOWED_ORIGINS.",
    );
  }
}

function hostname(host: string): string {
  return host
    .toLowerCase()
    .replace(/:\d+$/, "")
    .replace(/^\[(.*)\]$/, "$1");
}

function isProxied(headers: IncomingHttpHeaders): boolean {
  return ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip"].some((name) => name in headers);
}
