import "./status.css";
import { CircleDashed, CornerUpLeft, Lock, Send } from "lucide-react";
import type { Status } from "./types";

const STATUSES = {
  draft: { title: "Draft", icon: CircleDashed },
  submitted: { title: "Submitted", icon: Send },
  sent_back: { title: "Sent back", icon: CornerUpLeft },
  approved: { title: "Approved", icon: Lock },
};

export function StatusBadge({ status }: { status: Status }) {
  const { title, icon: Icon } = STATUSES[status];
  return (
    <span className="badge standing" data-status={status}>
      <Icon /> {title}
    </span>
  );
}
