import { useMutation } from "@tanstack/react-query";
import { PencilLine } from "lucide-react";
import type { Run } from "../api/types";
import { may } from "../team/roles";
import { Spinner } from "../ui/status";
import { useWorkspace } from "../workspace/workspace";
import { startCorrection } from "./api";
import { openTimeline, useTimelines } from "./timelines";

/** Opens a finished run's latest correction, and makes one if it has none. */
export function CorrectRun({ run }: { run: Run }) {
  const { editor, project } = useWorkspace();
  const made = useTimelines().findLast(
    ({ kind, source }) => kind === "correction" && source === run.timeline,
  );
  const open = useMutation({
    mutationFn: async () => openTimeline(made?.id ?? (await startCorrection(run.id)), "correct"),
  });
  if (made?.id === editor.timeline || !(made ?? may(project, "annotator"))) return null;
  return (
    <button className="button" disabled={open.isPending} onClick={() => open.mutate()}>
      {open.isPending ? <Spinner /> : <PencilLine />} {made ? "Open its correction" : "Correct this run"}
    </button>
  );
}
