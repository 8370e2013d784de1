import { useMutation } from "@tanstack/react-query";
import { forget, needsKey, request, useOperation } from "../api/client.js";
import { counted } from "../format.js";
import { linkBackTo } from "../memory.js";
import { leaveFor, linkTo } from "../route.js";
import { ShowQuery } from "../ui/actions.js";
import { DeleteButton } from "../ui/delete-button.js";
import { Card, Heading } from "../ui/layout.js";
import { Await, Empty, Failure, Notice } from "../ui/states.js";
import { Downloads } from "./downloads.js";
import {
  CancelMutation,
  DeleteJobMutation,
  isUnderWay,
  JobQuery,
  JobsQuery,
  ResultsQuery,
  settingsOf,
  settingsText,
  type Job,
} from "./operations.js";
import { Results } from "./results.js";

const POLL_MS = 400;

export function JobReport({ id }: { id: string }) {
  const query = useOperation(
    JobQuery,
    { id },
    { refetchInterval: ({ state }) => isUnderWay(state.data?.job) && !needsKey(state.error) && POLL_MS },
  );
  return (
    <Await query={query} loading="Loading the file" failure="The file’s results could not be loaded">
      {({ job }) =>
        job ? (
          <Found job={job} />
        ) : (
          <Empty title="There is no such file">
            It was deleted or has expired, or it belongs to another API key.
          </Empty>
        )
      }
    </Await>
  );
}

function Found({ job }: { job: Job }) {
  const { id, name, status, total, done } = job;
  const cancelling = useMutation({ mutationFn: () => request(CancelMutation, { id }) });
  async function remove() {
    await request(DeleteJobMutation, { id });
    leaveFor(linkBackTo("file"));
    forget(JobQuery);
    forget(JobsQuery);
  }
  return (
    <>
      <Heading
        title={name || "Unnamed list"}
        actions={
          <>
            <a className="button" href={linkTo("file", settingsOf(job))}>
              Another file
            </a>
            <DeleteButton title="Delete these results?" onDelete={remove}>
              Otherwise the server keeps them until{" "}
              {new Date(job.expiresAt).toLocaleDateString([], { dateStyle: "long" })}.
            </DeleteButton>
            <ShowQuery operation={ResultsQuery} variables={{ id, offset: 0 }} />
          </>
        }
      >
        <p className="hint">
          {counted(total, "record")} at {settingsText(job)}
        </p>
      </Heading>
      {job.error && <Failure title="The run stopped early" error={new Error(job.error)} />}
      {status === "CANCELLED" && <Notice>This run was cancelled after {counted(done, "record")}.</Notice>}
      {isUnderWay(job) ? (
        <Card
          title={`Predicted ${done.toLocaleString("en")} of ${total.toLocaleString("en")}`}
          actions={<button onClick={() => cancelling.mutate()}>Cancel</button>}
        >
          <progress aria-label="Records predicted" max={total} value={done} />
          <p className="hint">The run goes on if you close this page. Its link leads back here.</p>
          {cancelling.error && <Failure title="The run was not cancelled" error={cancelling.error} />}
        </Card>
      ) : (
        done > 0 && (
          <>
            <Downloads job={job} />
            <Results job={job} />
          </>
        )
      )}
    </>
  );
}
