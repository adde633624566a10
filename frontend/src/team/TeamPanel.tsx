import "./team.css";
import { useQuery } from "@tanstack/react-query";
import { moment } from "../ui/format";
import { Awaiting } from "../ui/status";
import { useWorkspace } from "../workspace/workspace";
import { standingQuery } from "./api";
import { Comments } from "./Comments";
import { Independent } from "./Independent";
import { MoveButton } from "./Moves";
import { StatusBadge } from "./StatusBadge";
import type { Standing, Status } from "./types";

const DID: Record<Status, string> = {
  draft: "Opened again",
  submitted: "Submitted",
  sent_back: "Sent back",
  approved: "Approved",
};

export function TeamPanel() {
  const { editor, kind } = useWorkspace();
  const query = useQuery(standingQuery(editor.timeline));
  const standing = query.data;
  return (
    <aside className="panel team" aria-label="Review">
      <header>
        <h2>Review</h2>
        {standing && (kind === "truth" || kind === "annotation") && <StatusBadge status={standing.status} />}
      </header>
      <div className="panel-body">
        {standing ? <Steps {...standing} /> : <Awaiting queries={[query]} />}
        <Independent />
        <Comments />
      </div>
    </aside>
  );
}

function Steps({ annotator, locked, moves, handovers }: Standing) {
  const [last, ...earlier] = handovers;
  return (
    <>
      {locked ? (
        <p className="note">{locked}</p>
      ) : (
        annotator && <p className="muted">Assigned to {annotator.username}.</p>
      )}
      {last && <Handover {...last} />}
      {earlier.length > 0 && (
        <details>
          <summary>Earlier steps</summary>
          {earlier.map((each) => (
            <Handover key={each.id} {...each} />
          ))}
        </details>
      )}
      <div className="team-buttons">
        {moves.map((move) => (
          <MoveButton key={move} move={move} />
        ))}
      </div>
    </>
  );
}

function Handover({ status, author, message, created_at }: Standing["handovers"][number]) {
  return (
    <div className="handover">
      <small>
        {DID[status]} {author && `by ${author}`} · {moment(created_at)}
      </small>
      <p>{message}</p>
    </div>
  );
}
