import { X } from "lucide-react";
import { useState } from "react";
import { IconButton } from "../ui/IconButton";
import { Confirm } from "../ui/prompts";
import { unassign } from "./api";
import { describeProgress } from "./assignments";
import { StatusBadge } from "./StatusBadge";
import type { Assignment } from "./types";

export function Assignee({ row, removable }: { row: Assignment; removable: boolean }) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const name = row.annotator?.username;
  const loses = row.kind === "annotation" && row.version > 0;
  return (
    <div className="assignee">
      <b className="ellipsis">{name}</b>
      <small className="ellipsis">{describeProgress(row)}</small>
      {row.kind === "annotation" && <StatusBadge status={row.status} />}
      {removable && <IconButton icon={X} label={`Take back from ${name}`} onClick={() => setAsking(true)} />}
      {asking && (
        <Confirm
          title={`Take ${row.video_name} back from ${name}?`}
          description={
            loses
              ? "Their own timeline is deleted, with all that they marked. This can't be undone."
              : "It leaves their queue. No marks are lost."
          }
          submit="Take back"
          danger={loses}
          onConfirm={() => unassign(row.id)}
          onClose={close}
        />
      )}
    </div>
  );
}
