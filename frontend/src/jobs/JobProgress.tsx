import type { Job } from "../api/types";
import { roughly } from "../ui/format";
import { Progress } from "../ui/status";
import { useJobs, useLive } from "./jobs";

export function JobProgress({ job }: { job: Job }) {
  return <ProgressOf job={useLive(job)} connected={useJobs((jobs) => jobs.connected)} />;
}

export function ProgressOf({ job, connected }: { job: Job; connected: boolean }) {
  const queued = job.state === "queued";
  // Loading or converting a model has no share to report, and a bar that stands at 0% looks stuck.
  const measured = !queued && job.progress > 0;
  let detail = measured ? "Estimating the time left…" : undefined;
  if (job.seconds_left !== null) detail = `About ${roughly(job.seconds_left)} left`;
  if (queued) detail = "It starts when a worker is free.";
  if (!connected) detail = "Connection lost. Reconnecting…";
  return <Progress label={job.stage} share={measured ? job.progress : null} detail={detail} />;
}
