import { CornerUpLeft, Lock, LockOpen, type LucideIcon, Send, Undo2 } from "lucide-react";
import { useState } from "react";
import { progress } from "../actions/progress";
import { describeShare } from "../editing/describe";
import { DONE, laneOf, shareOf } from "../editing/lanes";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { closeLiveMarks } from "../workspace/liveMarking";
import { useWorkspace } from "../workspace/workspace";
import { handOver } from "./api";
import type { Move } from "./types";

const MOVES: Record<Move, { title: string; icon: LucideIcon; means: string }> = {
  submit: { title: "Submit", icon: Send, means: "It goes to the reviewers, and waits for their answer." },
  withdraw: { title: "Withdraw", icon: Undo2, means: "It becomes a draft again, for you to go on with." },
  send_back: {
    title: "Send back",
    icon: CornerUpLeft,
    means: "It returns to its annotator, with the comments.",
  },
  approve: {
    title: "Approve",
    icon: Lock,
    means: "It will be locked: nothing changes it until a reviewer reopens it.",
  },
  reopen: { title: "Reopen", icon: LockOpen, means: "It is no longer approved, and can be edited again." },
};

export function MoveButton({ move, primary = false }: { move: Move; primary?: boolean }) {
  const workspace = useWorkspace();
  const [asking, setAsking] = useState(false);
  const { title, icon: Icon } = MOVES[move];
  const ask = () => {
    closeLiveMarks(workspace);
    setAsking(true);
  };
  return (
    <>
      <button className={primary ? "button primary" : "button"} onClick={ask}>
        <Icon /> {title}
      </button>
      {asking && <MoveDialog move={move} onClose={() => setAsking(false)} />}
    </>
  );
}

function MoveDialog({ move, onClose }: { move: Move; onClose: () => void }) {
  const workspace = useWorkspace();
  const { editor, video, kind } = workspace;
  const { title, means } = MOVES[move];
  const done = shareOf(laneOf(editor.lanes, DONE), { start: 0, end: video.frames });
  const finishes = move === "submit" || move === "approve";
  const send = async (field: (name: string) => string) => {
    if (finishes && !done) progress.allDone.run(workspace);
    await handOver(editor.timeline, move, await editor.savedVersion(), field("message"));
  };
  return (
    <Dialog title={`${title} ${video.name}?`} description={means} onClose={onClose}>
      <Form submit={title} onSubmit={send} onDone={onClose} onCancel={onClose}>
        {move === "submit" && kind === "annotation" && (
          <p className="note">You can't withdraw it, since you then see the other annotators' marks.</p>
        )}
        {finishes && done < 1 && (
          <p className="note" data-warning>
            {done
              ? `Only ${describeShare(done)} is marked as done. The rest counts in no score or export.`
              : "Nothing is marked as done yet, so this marks the whole video as done."}
          </p>
        )}
        <label className="field">
          Message, if any
          <textarea name="message" rows={3} maxLength={2000} />
        </label>
      </Form>
    </Dialog>
  );
}
