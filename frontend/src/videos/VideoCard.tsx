import { Link } from "wouter";
import type { Job, Video } from "../api/types";
import { videoPath } from "../app/paths";
import { JobProgress } from "../jobs/JobProgress";
import { isUnfinished, useLive } from "../jobs/jobs";
import { For, useMay } from "../team/roles";
import { Card } from "../ui/Card";
import { count, percent, timecode } from "../ui/format";
import { ItemMenu } from "../ui/ItemMenu";
import { Problem } from "../ui/status";
import { changeVideo, deleteVideo, isReady } from "./api";
import { MissingFile } from "./MissingFile";

export function VideoCard({ video, analysis }: { video: Video; analysis?: Job }) {
  const ready = isReady(video) ? video : null;
  const owns = useMay("owner");
  return (
    <Card
      name={video.name}
      href={ready ? videoPath(video) : undefined}
      picture={
        ready ? (
          <>
            <img src={ready.poster_url} alt="" loading="lazy" />
            {analysis && <AnalysisBadge job={analysis} />}
          </>
        ) : (
          <Preparation video={video} />
        )
      }
      menu={
        <For least="reviewer">
          <ItemMenu
            kind="video"
            name={video.name}
            loses="Its ground truth and runs go with it. So do the cast's faces that were cut from it, and the dataset versions, reels and archives that hold it."
            onRename={(name) => changeVideo(video.id, { name })}
            onDelete={owns ? () => deleteVideo(video.id) : undefined}
          />
        </For>
      }
    >
      {ready &&
        `${timecode(ready.duration, 0)} · ${ready.width}×${ready.height} · ${count(ready.frames, "frame")}`}
      {video.state === "preparing" && "Uploaded. Getting it ready to play…"}
      {video.state === "failed" && (
        <>
          Add a working copy. If the server was at fault,{" "}
          <Link className="link" href="/jobs">
            retry its job
          </Link>
          .
        </>
      )}
      {video.state === "missing" && "Imported without its file. Its times wait for it."}
      {video.other_copy && (
        <span data-warning>
          <br />
          Not its dataset's own file: check that the times line up.
        </span>
      )}
    </Card>
  );
}

function AnalysisBadge(props: { job: Job }) {
  const job = useLive(props.job);
  if (!isUnfinished(job)) return null;
  return (
    <span className="badge">
      {job.state === "queued" ? "Waiting to find people" : `Finding people · ${percent(job.progress)}`}
    </span>
  );
}

export function Preparation({ video }: { video: Video }) {
  if (video.state === "missing") return <MissingFile video={video} />;
  if (video.state === "failed")
    return <Problem>{video.job.error || "Preparing this video was cancelled."}</Problem>;
  return <JobProgress job={video.job} />;
}
