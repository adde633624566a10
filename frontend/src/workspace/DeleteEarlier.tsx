import { Trash2 } from "lucide-react";
import { useState } from "react";
import { reload } from "../api/cache";
import { api, byId } from "../api/client";
import { openTimeline, TITLES } from "../review/timelines";
import { IconButton } from "../ui/IconButton";
import { DeletePrompt } from "../ui/prompts";
import { useWorkspace } from "./workspace";

export function DeleteEarlier() {
  const { editor, video } = useWorkspace();
  const [asking, setAsking] = useState(false);
  const remove = async () => {
    await api.DELETE("/api/timelines/{id}/", byId(editor.timeline));
    openTimeline(video.truth, "runs");
    await reload("runs");
  };
  return (
    <>
      <IconButton icon={Trash2} label="Delete this earlier ground truth" onClick={() => setAsking(true)} />
      {asking && (
        <DeletePrompt
          name={TITLES.earlier}
          loses="Runs can then no longer be scored against it. The present ground truth and its history stay."
          onDelete={remove}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
