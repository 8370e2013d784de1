import { keepPreviousData } from "@tanstack/react-query";
import { needsKey, useOperation } from "../api/client.js";
import { linkTo } from "../route.js";
import { Card } from "../ui/layout.js";
import { pageOf, Pager } from "../ui/pager.js";
import { Await } from "../ui/states.js";
import { isUnderWay, JobsQuery, settingsText } from "./operations.js";
import { StorageUse } from "./storage.js";

const PAGE_SIZE = 20;
/** Files also come from other tabs, from colleagues and from programs. */
const REFRESH_MS = { busy: 1000, idle: 5000 };

export function RecentFiles({ linkedPage }: { linkedPage: string | undefined }) {
  const page = pageOf(linkedPage);
  const query = useOperation(
    JobsQuery,
    { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE },
    {
      staleTime: 0,
      placeholderData: keepPreviousData,
      refetchOnWindowFocus: true,
      refetchInterval: ({ state }) =>
        !needsKey(state.error) && REFRESH_MS[state.data?.jobs.some(isUnderWay) ? "busy" : "idle"],
    },
  );
  return (
    <Card title="Recent files">
      <Await query={query} loading="Loading the list" failure="The list could not be loaded">
        {({ jobs, jobCount, storage }) => (
          <>
            {jobs.length === 0 ? (
              <p className="hint">There are none.</p>
            ) : (
              <div className="scrolls">
                <table>
                  <thead>
                    <tr>
                      <th>File</th>
                      <th className="number">Records</th>
                      <th>Settings</th>
                      <th>State</th>
                      <th>Sent</th>
                    </tr>
                  </thead>
                  <tbody>
                    {jobs.map((job) => (
                      <tr key={job.id}>
                        <td className="name">
                          <a href={linkTo("file", { job: job.id })}>{job.name || "Unnamed list"}</a>
                        </td>
                        <td className="number">{job.total.toLocaleString("en")}</td>
                        <td className="name">{settingsText(job)}</td>
                        <td className="whole">
                          {job.status.toLowerCase()}
                          {job.status === "RUNNING" && `, ${Math.floor((100 * job.done) / job.total)}%`}
                        </td>
                        <td className="whole">
                          {new Date(job.createdAt).toLocaleString([], {
                            dateStyle: "medium",
                            timeStyle: "short",
                          })}
                        </td>
                      </tr>
                    ))}
                  </tbody>
                </table>
              </div>
            )}
            <Pager page={page} pages={Math.max(page, Math.ceil(jobCount / PAGE_SIZE))} />
            <StorageUse {...storage} />
          </>
        )}
      </Await>
    </Card>
  );
}
