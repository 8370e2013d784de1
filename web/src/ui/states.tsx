import type { UseQueryResult } from "@tanstack/react-query";
import { Component, type ReactNode } from "react";
import { ApiError, needsKey, retryFailed } from "../api/client.js";
import { currentKey, promptForKey } from "../api/key.js";

export function Loading({ children }: { children: ReactNode }) {
  return (
    <p className="state loading" role="status">
      {children}
    </p>
  );
}

/** Stands in place of a whole view, so its title is the page's. */
export function Empty({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="state">
      <h1>{title}</h1>
      <p>{children}</p>
    </div>
  );
}

export function Notice({ children, warning }: { children: ReactNode; warning?: boolean }) {
  return (
    <p className={warning ? "notice warning" : "notice"} role="note">
      {warning && <strong>Take care. </strong>}
      {children}
    </p>
  );
}

/** The failures that may pass without any change to the input. */
const PASSING = /^(UNREACHABLE|OVERLOADED|RATE_LIMITED|TIMEOUT|DATABASE_|STORAGE_|INTERNAL_)/;

interface FailureProps {
  title: string;
  error: Error;
  retry?: () => unknown;
}

export function Failure({ title, error, retry }: FailureProps) {
  const code = error instanceof ApiError ? error.code : "";
  return (
    <div className="notice failure" role="alert">
      <div>
        <strong>{title}</strong>
        <p>{needsKey(error) ? "This server needs a valid API key." : error.message}</p>
      </div>
      {needsKey(error) && (
        <button onClick={() => promptForKey(currentKey() ? "refused" : "missing")}>Enter a key</button>
      )}
      {retry && PASSING.test(code) && <button onClick={retry}>Try again</button>}
    </div>
  );
}

interface AwaitProps<Data> {
  query: UseQueryResult<Data>;
  loading: string;
  failure: string;
  children: (data: Data) => ReactNode;
}

/** A query's loading state, its failure, or its data. */
export function Await<Data>({ query, loading, failure, children }: AwaitProps<Data>) {
  if (query.isError) return <Failure title={failure} error={query.error} retry={retryFailed} />;
  return query.isPending ? <Loading>{loading}</Loading> : children(query.data);
}

/** Keeps a fault in one part, or a part that could not be loaded, from blanking the page. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};
  static getDerivedStateFromError = (error: Error) => ({ error });

  override render() {
    const { error } = this.state;
    return error ? (
      <Failure title="This could not be shown. Reload the page." error={error} />
    ) : (
      this.props.children
    );
  }
}
