import { ScanFace } from "lucide-react";
import { useState } from "react";
import { useWorkspace } from "../workspace/workspace";
import { startDrawnVideo } from "./api";
import { VideoOutDialog } from "./VideoOutDialog";

export function DrawnVideoButton({ timeline }: { timeline: number }) {
  const { video } = useWorkspace();
  const [open, setOpen] = useState(false);
  return (
    <>
      <button className="button" onClick={() => setOpen(true)}>
        <ScanFace /> Video with boxes
      </button>
      {open && (
        <VideoOutDialog
          project={video.project}
          title="Video with boxes"
          description={`An MP4 of ${video.name} with this run's boxes, names and timeline drawn in, and its sound.`}
          submit="Make the video"
          start={() => startDrawnVideo(timeline)}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
