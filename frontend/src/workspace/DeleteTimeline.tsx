import { Trash2 } from "lucide-react";
import { useState } from "react";
import { reload } from "../api/cache";
import { api, byId } from "../api/client";
import { openTimeline, TITLES } from "../review/timelines";
import { IconButton } from "../ui/IconButton";
import { DeletePrompt } from "../ui/prompts";
import { useWorkspace } from "./workspace";

const KINDS = {
  correction: {
    route: "/api/corrections/{id}/",
    loses: "Its edits and answers go with it. The run and the ground truth stay.",
  },
  earlier: {
    route: "/api/timelines/{id}/",
    loses: "Runs can then no longer be scored against it. The present ground truth and its history stay.",
  },
} as const;

/** Deletes the timeline that is open, and opens the ground truth. */
export function DeleteTimeline({ kind }: { kind: keyof typeof KINDS }) {
  const { editor, video } = useWorkspace();
  const [asking, setAsking] = useState(false);
  const { route, loses } = KINDS[kind];
  const name = TITLES[kind];
  const remove = async () => {
    await api.DELETE(route, byId(editor.timeline));
    openTimeline(video.truth, "runs");
    await reload("runs");
  };
  return (
    <>
      <IconButton icon={Trash2} label={`Delete this ${name.toLowerCase()}`} onClick={() => setAsking(true)} />
      {asking && <DeletePrompt {...{ name, loses }} onDelete={remove} onClose={() => setAsking(false)} />}
    </>
  );
}
