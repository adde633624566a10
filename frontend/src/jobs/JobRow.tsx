import { useMutation } from "@tanstack/react-query";
import { CircleCheck, CircleSlash, RotateCw, X } from "lucide-react";
import { Link } from "wouter";
import { cache } from "../api/cache";
import { api, byId } from "../api/client";
import { projectPath, videoPath } from "../app/paths";
import { count, moment } from "../ui/format";
import { Problem } from "../ui/status";
import { ProgressOf } from "./JobProgress";
import { isUnfinished } from "./jobs";
import { KINDS, type ListedJob, queueQuery, type Worker } from "./queue";

interface Props {
  job: ListedJob;
  /** How many other workers share its chunks. */
  helpers: number;
  workers: Worker[];
}

export function JobRow({ job, helpers, workers }: Props) {
  const act = useMutation({
    mutationFn: (action: "cancel" | "retry") => api.POST(`/api/jobs/{id}/${action}/`, byId(job.id)),
    onSettled: () => cache.invalidateQueries(queueQuery),
  });
  const { project, video } = job;
  const machine = workers.find(({ name }) => name === job.worker)?.machine;
  return (
    <li aria-label={[KINDS[job.kind], job.subject].filter(Boolean).join(": ")}>
      <div>
        <b>{KINDS[job.kind]}</b>
        <Link
          className="ellipsis"
          href={video === null ? projectPath(project) : videoPath({ id: video, project })}
        >
          {[job.project_name, job.subject].filter(Boolean).join(" / ")}
        </Link>
      </div>
      <State job={job} served={workers.some(({ queue, alive }) => alive && queue === job.queue)} />
      <small>
        {isUnfinished(job) ? job.state === "running" && machine : moment(job.updated_at)}
        {helpers > 0 && ` and ${count(helpers, "more worker")}`}
      </small>
      {job.may_control && isUnfinished(job) && (
        <button className="button" disabled={act.isPending} onClick={() => act.mutate("cancel")}>
          <X /> Cancel
        </button>
      )}
      {job.may_control && job.can_retry && (
        <button className="button" disabled={act.isPending} onClick={() => act.mutate("retry")}>
          <RotateCw /> Retry
        </button>
      )}
    </li>
  );
}

function State({ job, served }: { job: ListedJob; served: boolean }) {
  switch (job.state) {
    case "running":
      return <ProgressOf job={job} connected />;
    case "queued":
      return served ? (
        <p className="muted">Waiting for a free worker</p>
      ) : (
        <p data-warning>
          No worker takes this. Start one with <code>victer worker --queues {job.queue}</code>
        </p>
      );
    case "failed":
      return <Problem>{job.error}</Problem>;
    default:
      return (
        <p className="job-end" data-state={job.state}>
          {job.state === "done" ? <CircleCheck /> : <CircleSlash />} {job.stage}
        </p>
      );
  }
}
