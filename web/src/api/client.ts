import { QueryClient, useQuery, type UseQueryOptions } from "@tanstack/react-query";
import { print } from "graphql";
import type { Operation } from "./graphql.js";
import { currentKey, noteRefusal, onNewKey } from "./key.js";

interface Failed {
  errors?: { message: string; extensions?: Details }[];
}

interface Details {
  code?: string;
  retryAfterSeconds?: number;
}

/** The server's own code and message, or UNREACHABLE. */
export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly details: Details = {},
  ) {
    super(message);
  }
}

/** Sends the API key, and asks for one if the server wants it. */
export async function send(path: string, init: RequestInit = {}): Promise<Response> {
  const key = currentKey();
  const headers = new Headers(init.headers);
  if (key) headers.set("authorization", `Bearer ${key}`);
  const response = await fetch(path, { ...init, headers }).catch(() => {
    throw new ApiError("UNREACHABLE", "The server cannot be reached. Check that it is running.");
  });
  if (response.status === 401) noteRefusal(key);
  return response;
}

/** Every route of the server fails in the shape of a GraphQL answer, but a proxy in front of it may not. */
export async function readAnswer<Body>(response: Response): Promise<Body> {
  const body = (await response.json().catch(() => {
    throw new ApiError("UNREACHABLE", `The server gave no usable answer (HTTP ${response.status}).`);
  })) as Body & Failed;
  const error = body.errors?.[0];
  if (!error) return body;
  throw new ApiError(error.extensions?.code ?? "", error.message, error.extensions);
}

export async function request<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: Variables,
  signal?: AbortSignal,
): Promise<Data> {
  const headers = { "content-type": "application/json" };
  const body = JSON.stringify({ query: print(operation), variables });
  const response = await send("graphql", { method: "POST", headers, body, signal });
  return (await readAnswer<{ data: Data }>(response)).data;
}

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // The server is often on this machine, where it answers whether or not the browser is online.
      networkMode: "always",
      staleTime: 30_000,
      refetchOnWindowFocus: false,
      retry: (failures, error) =>
        failures < 2 && error instanceof ApiError && !!error.details.retryAfterSeconds,
      retryDelay: (_failures, error) => 1000 * ((error as ApiError).details.retryAfterSeconds ?? 1),
    },
    mutations: { networkMode: "always" },
  },
});

// What the last key fetched may be another tenant's.
onNewKey(() => {
  queryClient.getMutationCache().clear();
  void queryClient.resetQueries();
});

/** Asks again for whatever the page shows as failed. */
export function retryFailed(): void {
  void queryClient.refetchQueries({ type: "active", predicate: ({ state }) => state.status === "error" });
}

/** Drops an operation's answers, so that none is shown again while a new one is on its way. */
export function forget<Data, Variables>(operation: Operation<Data, Variables>): void {
  queryClient.removeQueries({ queryKey: [nameOf(operation)] });
}

/** Asking again cannot help until there is another key. */
export const needsKey = (error: Error | null): boolean =>
  error instanceof ApiError && error.code === "UNAUTHENTICATED";

export function useOperation<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: Variables,
  options: Pick<
    UseQueryOptions<Data>,
    "enabled" | "placeholderData" | "refetchInterval" | "refetchOnWindowFocus" | "staleTime"
  > = {},
) {
  return useQuery({
    queryKey: [nameOf(operation), variables],
    queryFn: ({ signal }) => request(operation, variables, signal),
    ...options,
  });
}

function nameOf<Data, Variables>({ definitions: [first] }: Operation<Data, Variables>): string | undefined {
  return "name" in first ? first.name?.value : undefined;
}
