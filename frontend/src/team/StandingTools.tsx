import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useWorkspace } from "../workspace/workspace";
import { standingQuery } from "./api";
import { MoveButton } from "./Moves";
import { may } from "./roles";
import { StatusBadge } from "./StatusBadge";

/** Keeps the editor's lock in step, and shows the status and the next step once a team is at work. */
export function StandingTools() {
  const { editor, project } = useWorkspace();
  const standing = useQuery(standingQuery(editor.timeline)).data;
  const locked = standing?.locked;
  useEffect(() => {
    if (locked !== undefined) editor.setLocked(locked);
  }, [editor, locked]);

  if (!standing) return null;
  const { status, annotator, moves } = standing;
  const reviews = may(project, "reviewer");
  if (status === "draft" && !annotator && (reviews || !moves.length)) return null;
  return (
    <div className="standing-tools">
      <StatusBadge status={status} />
      {moves.includes("submit") && !locked && <MoveButton move="submit" primary />}
      {status === "submitted" && moves.includes("approve") && <MoveButton move="approve" primary />}
    </div>
  );
}
