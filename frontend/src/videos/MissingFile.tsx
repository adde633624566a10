import { Paperclip } from "lucide-react";
import type { Video } from "../api/types";
import { For } from "../team/roles";
import { FileButton } from "../ui/files";
import { Problem } from "../ui/status";
import { isActive, upload, useUploads } from "../uploads/uploads";
import { VIDEO_TYPES } from "./files";

/** For a video that came in a dataset without its file. */
export function MissingFile({ video }: { video: Video }) {
  const { id, project, job, source } = video;
  const arriving = useUploads(({ uploads }) => uploads.some((item) => item.video === id && isActive(item)));
  if (arriving) return <p className="muted">Its file is being uploaded…</p>;
  return (
    <>
      {job.error && <Problem>{job.error}</Problem>}
      <For least="reviewer">
        <FileButton
          className="button"
          accept={VIDEO_TYPES}
          onFiles={([file]) => file && upload(project, file, id)}
        >
          <Paperclip /> Attach the video
        </FileButton>
      </For>
      {source && (
        <small className="ellipsis" title={source}>
          From {source}
        </small>
      )}
    </>
  );
}
