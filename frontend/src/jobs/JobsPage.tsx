import "./jobs.css";
import { useQuery } from "@tanstack/react-query";
import { Page } from "../app/Page";
import { Awaiting, Problem } from "../ui/status";
import { JobRow } from "./JobRow";
import { Machines } from "./Machines";
import { type ListedJob, queueQuery, type Worker } from "./queue";

export default function JobsPage() {
  const queue = useQuery(queueQuery);
  return (
    <Page title="Jobs and workers">
      <main className="library jobs">
        <header>
          <h1>Jobs and workers</h1>
        </header>
        {queue.data && queue.error && <Problem>{queue.error.message} This page keeps trying.</Problem>}
        {queue.data ? <Lists {...queue.data} /> : <Awaiting queries={[queue]} />}
      </main>
    </Page>
  );
}

function Lists({
  unfinished,
  ended,
  workers,
}: Record<"unfinished" | "ended", ListedJob[]> & { workers: Worker[] }) {
  const own = unfinished.filter((job) => job.leader === null);
  const rows = (jobs: ListedJob[]) => (
    <ul className="job-list">
      {jobs.map((job) => (
        <JobRow
          key={job.id}
          job={job}
          helpers={unfinished.filter(({ leader, state }) => leader === job.id && state === "running").length}
          workers={workers}
        />
      ))}
    </ul>
  );
  return (
    <>
      <section aria-label="Workers">
        <h2>Workers</h2>
        <Machines workers={workers} jobs={unfinished} />
      </section>
      <section aria-label="Queue">
        <h2>Queue</h2>
        {own.length ? (
          rows(own)
        ) : (
          <p className="note">Nothing of yours is waiting. Add a video, or start a run.</p>
        )}
      </section>
      {ended.length > 0 && (
        <section aria-label="Ended">
          <h2>Ended</h2>
          {rows(ended)}
        </section>
      )}
    </>
  );
}
