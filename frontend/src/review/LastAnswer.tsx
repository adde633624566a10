import { Minus, Plus, Undo2 } from "lucide-react";
import { useStore } from "zustand";
import { ActionButton } from "../actions/ActionButton";
import { marking } from "../actions/marking";
import { describeLength, laneName } from "../editing/describe";
import { ANSWERS } from "../editing/lanes";
import { count, timecode } from "../ui/format";
import { Progress } from "../ui/status";
import { useWorkspace } from "../workspace/workspace";
import { goTo } from "./actions";
import { useLastAnswer } from "./answering";
import { useReview } from "./state";

const LISTED = 50;

/** What the last answer changed. */
export function LastAnswer() {
  const workspace = useWorkspace();
  const { cast, editor, player } = workspace;
  const answer = useLastAnswer();
  const undoable = useStore(editor.store, (state) =>
    state.undoable.at(-1)?.after.some(({ lane, start }) => lane === ANSWERS && start === answer?.number),
  );
  if (useReview((state) => state.answering)) return <Progress label="Spreading your answer" share={null} />;
  if (!answer) return null;
  const { said, changes, spared } = answer;
  return (
    <section className="note last-answer" aria-label="What changed">
      <header>
        <p>
          <b>{said}:</b> {changes.length ? count(changes.length, "change") : "nothing had to change"}
        </p>
        {undoable && <ActionButton action={marking.undo} icon={Undo2} />}
      </header>
      <ol>
        {changes.slice(0, LISTED).map((change) => (
          <li key={[change.character, change.start].join()}>
            <button data-added={change.added} onClick={() => goTo(workspace, change, change.character)}>
              {change.added ? (
                <Plus role="img" aria-label="Added" />
              ) : (
                <Minus role="img" aria-label="Removed" />
              )}
              <span className="ellipsis">{laneName(cast, change.character)}</span>
              <small>
                {describeLength(change, player.clock)} at {timecode(player.clock.timeOf(change.start), 0)}
              </small>
            </button>
          </li>
        ))}
      </ol>
      {changes.length > LISTED && <p className="hint">and {changes.length - LISTED} more</p>}
      {spared > 0 && <p className="hint">Your own work was kept in {count(spared, "place")}.</p>}
    </section>
  );
}
