import { useMutation } from "@tanstack/react-query";
import type { Run } from "../api/types";
import { JobProgress } from "../jobs/JobProgress";
import { cancelJob, isUnfinished } from "../jobs/jobs";
import { For } from "../team/roles";
import { Problem } from "../ui/status";

export function Unfinished({ run: { job } }: { run: Run }) {
  const cancel = useMutation({ mutationFn: () => cancelJob(job.id) });
  if (job.state === "failed") return <Problem>{job.error}</Problem>;
  if (!isUnfinished(job))
    return <p className="note">This run was cancelled. Start a new one when you are ready.</p>;
  return (
    <>
      <JobProgress job={job} />
      <For least="reviewer">
        <button className="button" disabled={cancel.isPending} onClick={() => cancel.mutate()}>
          Cancel run
        </button>
      </For>
      <p className="hint">You can go on working, or close this page: the run carries on.</p>
    </>
  );
}
