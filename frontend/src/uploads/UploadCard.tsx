import { X } from "lucide-react";
import { Card } from "../ui/Card";
import { megabytes } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { Problem, Progress } from "../ui/status";
import { discard, upload as start, type VideoUpload } from "./uploads";

export function UploadCard({ upload }: { upload: VideoUpload }) {
  return (
    <Card
      name={upload.name}
      picture={<Status upload={upload} />}
      menu={
        <IconButton
          icon={X}
          label={`Cancel the upload of ${upload.name}`}
          onClick={() => void discard(upload.key)}
        />
      }
    >
      {megabytes(upload.size)}
    </Card>
  );
}

function Status({ upload: { state, sent, size, error, file, project, video } }: { upload: VideoUpload }) {
  switch (state) {
    case "waiting":
      return <Progress label="Waiting to upload" share={null} />;
    case "sending":
      return <Progress label="Uploading" share={sent / (size || 1)} detail={`${megabytes(sent)} sent`} />;
    case "reconnecting":
      return (
        <Progress label="Uploading" share={sent / (size || 1)} detail="Connection lost. Trying again…" />
      );
    case "interrupted":
      return (
        <p className="note">
          This upload was interrupted. {video ? "Attach" : "Add"} the same file again to go on from where it
          stopped.
        </p>
      );
    case "failed":
      return (
        <>
          <Problem>{error}</Problem>
          <button className="button" onClick={() => file && start(project, file, video)}>
            Try again
          </button>
        </>
      );
  }
}
