import type { ResultOf } from "../api/graphql.js";
import { byteSize } from "../format.js";
import type { JobsQuery } from "./operations.js";

export function StorageUse({
  usedBytes,
  quotaBytes,
  jobBytes,
  libraryBytes,
}: ResultOf<typeof JobsQuery>["storage"]) {
  return (
    <p className="hint">
      {quotaBytes != null && (
        <meter
          aria-label="Storage used"
          max={quotaBytes}
          high={0.9 * quotaBytes}
          optimum={0}
          value={usedBytes}
        />
      )}{" "}
      {byteSize(usedBytes)}
      {quotaBytes != null && ` of ${byteSize(quotaBytes)}`} used: {byteSize(jobBytes)} in files and{" "}
      {byteSize(libraryBytes)} in libraries.
    </p>
  );
}
