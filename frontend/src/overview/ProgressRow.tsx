import { useMutation } from "@tanstack/react-query";
import { Link } from "wouter";
import { videoPath } from "../app/paths";
import { describeShare } from "../editing/describe";
import { useJobs } from "../jobs/jobs";
import { ratio } from "../runs/describe";
import { useMay } from "../team/roles";
import { percent, UNKNOWN } from "../ui/format";
import { chooseBasis } from "./api";
import { Dagger, duration } from "./parts";
import type { VideoProgress } from "./types";

export const isRunning = ({ job }: VideoProgress) => job?.state === "queued" || job?.state === "running";

const NOT_READY = {
  preparing: "Preparing the video…",
  failed: "The video is unusable",
  missing: "Its file is not attached",
};

function marking(video: VideoProgress): string {
  if (video.state !== "ready") return NOT_READY[video.state];
  if (video.marking !== "begun") return video.marking === "finished" ? "Finished" : "Not begun";
  const done = video.counted_seconds / (video.duration ?? 1);
  return done ? `${describeShare(done)} done` : "Begun, nothing done";
}

export function ProgressRow({ project, video }: { project: number; video: VideoProgress }) {
  const { score } = video;
  const path = videoPath({ id: video.id, project });
  return (
    <tr>
      <th scope="row" className="words" title={video.name}>
        {video.state === "ready" ? <Link href={path}>{video.name}</Link> : video.name}
      </th>
      <td>{duration(video.duration)}</td>
      <td className="words" data-warning={video.state === "failed"}>
        {marking(video)}
      </td>
      <td className="words">
        {video.last_run && <Link href={`${path}?run=${video.last_run.id}`}>{video.last_run.name}</Link>}
        {video.job ? <RunState job={video.job} /> : UNKNOWN}
      </td>
      {(["iou", "precision", "recall"] as const).map((measure) => (
        <td key={measure}>
          {video.score_hidden ? <span className="muted">Hidden</span> : ratio(score?.[measure])}
          <Dagger independent={!score || score.truth_origin === "blind"} />
        </td>
      ))}
      <td className="words">{video.sources.length ? <BasisField video={video} /> : UNKNOWN}</td>
    </tr>
  );
}

function RunState({ job }: { job: NonNullable<VideoProgress["job"]> }) {
  const progress = useJobs(({ latest }) => latest[job.id]?.progress ?? 0);
  if (job.state === "done") return null;
  const words = {
    queued: "Waiting to start",
    running: `Running · ${percent(progress)}`,
    failed: `Failed: ${job.error}`,
    cancelled: "Cancelled",
  };
  return (
    <small className="run-state" data-warning={job.state === "failed"}>
      {words[job.state]}
    </small>
  );
}

function BasisField({ video }: { video: VideoProgress }) {
  const choose = useMutation({
    mutationFn: (timeline: number | null) => chooseBasis(video.id, timeline),
    // Arrow keys choose each option that they pass, and the last must win.
    scope: { id: `basis of ${video.id}` },
  });
  const chooses = useMay("reviewer");
  const usual = video.sources.find(({ timeline }) => timeline === video.default_basis);
  return (
    <select
      aria-label={`Figures of ${video.name} rest on`}
      disabled={!chooses}
      value={(choose.isPending ? choose.variables : video.chosen_basis) ?? ""}
      onChange={({ target }) => choose.mutate(Number(target.value) || null)}
    >
      <option value="">Default: {usual?.name ?? "nothing"}</option>
      {video.sources.map(({ timeline, name }) => (
        <option key={timeline} value={timeline}>
          {name}
        </option>
      ))}
    </select>
  );
}
