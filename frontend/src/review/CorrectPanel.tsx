import "./review.css";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { reload } from "../api/cache";
import { api, byId } from "../api/client";
import { useRunInAddress } from "../runs/useShownRun";
import { For } from "../team/roles";
import { IconButton } from "../ui/IconButton";
import { DeletePrompt } from "../ui/prompts";
import { Awaiting } from "../ui/status";
import { useWorkspace } from "../workspace/workspace";
import { CorrectRun } from "./CorrectRun";
import { LastAnswer } from "./LastAnswer";
import { Promote } from "./Promote";
import { Questions } from "./Questions";
import { openTimeline } from "./timelines";
import { useCorrection } from "./useCorrection";

export default function CorrectPanel() {
  const correcting = useWorkspace().kind === "correction";
  return (
    <aside className="panel review" aria-label="Correct">
      <header>
        <h2>Correct</h2>
        <For least="reviewer">{correcting && <Delete />}</For>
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

function Delete() {
  const { editor, video } = useWorkspace();
  const [asking, setAsking] = useState(false);
  const remove = async () => {
    await api.DELETE("/api/corrections/{id}/", byId(editor.timeline));
    openTimeline(video.truth, "runs");
    await reload("runs");
  };
  return (
    <>
      <IconButton icon={Trash2} label="Delete this correction" onClick={() => setAsking(true)} />
      {asking && (
        <DeletePrompt
          name="Correction"
          loses="Its edits and answers go with it. The run and the ground truth stay."
          onDelete={remove}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
