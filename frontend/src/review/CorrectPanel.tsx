import "./review.css";
import { useRunInAddress } from "../runs/useShownRun";
import { For } from "../team/roles";
import { Awaiting } from "../ui/status";
import { DeleteTimeline } from "../workspace/DeleteTimeline";
import { useWorkspace } from "../workspace/workspace";
import { CorrectRun } from "./CorrectRun";
import { LastAnswer } from "./LastAnswer";
import { Promote } from "./Promote";
import { Questions } from "./Questions";
import { useCorrection } from "./useCorrection";

export function CorrectPanel() {
  const correcting = useWorkspace().kind === "correction";
  return (
    <aside className="panel review" aria-label="Correct">
      <header>
        <h2>Correct</h2>
        <For least="reviewer">{correcting && <DeleteTimeline kind="correction" />}</For>
      </header>
      <div className="panel-body">{correcting ? <Correcting /> : <Invitation />}</div>
    </aside>
  );
}

function Invitation() {
  const { run } = useRunInAddress();
  return (
    <>
      <p className="note">
        A correction is an editable copy of a run. Answer a few questions, or click a box to say who it is,
        and each answer spreads to similar tracks. The run and the ground truth stay as they are.
      </p>
      {run?.timeline ? (
        <CorrectRun run={run} />
      ) : (
        <p className="hint">Start a run in the Runs panel, and come back when it has finished.</p>
      )}
    </>
  );
}

function Correcting() {
  const query = useCorrection();
  const correction = query.data;
  if (!correction) return <Awaiting queries={[query]} />;
  return (
    <>
      {correction.run === null ? (
        <p className="note">
          Its run was deleted, so there are no boxes or questions. Edit it on the timeline.
        </p>
      ) : (
        <>
          {correction.spreads ? (
            <For least="annotator">
              <Questions correction={correction} outdated={query.isPlaceholderData} />
            </For>
          ) : (
            <p className="note">
              With this run, an answer changes only its own track. For questions, and answers that spread,
              correct a new Context run.
            </p>
          )}
          <LastAnswer />
          <p className="hint">
            Pause, and click a box to say who it is. Answers leave alone what you edit or mark as done.
          </p>
        </>
      )}
      <For least="reviewer">
        <Promote />
      </For>
    </>
  );
}
