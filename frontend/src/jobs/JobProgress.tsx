import type { Job } from "../api/types";
import { roughly } from "../ui/format";
import { Progress } from "../ui/status";
import { useJobs, useLive } from "./jobs";

export function JobProgress(props: { job: Job }) {
  const job = useLive(props.job);
  const connected = useJobs((jobs) => jobs.connected);
  const queued = job.state === "queued";
  let detail =
    job.seconds_left === null ? "Estimating the time left…" : `About ${roughly(job.seconds_left)} left`;
  if (queued) detail = "It starts when a worker is free.";
  if (!connected) detail = "Connection lost. Reconnecting…";
  return (
    <Progress
      label={queued ? "Waiting" : job.stage || "Starting"}
      share={queued ? null : job.progress}
      detail={detail}
    />
  );
}
