import "./runs.css";
import { Circle, CircleCheck, Plus, ScanFace } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { ActionButton } from "../actions/ActionButton";
import { dialogs } from "../actions/table";
import { hasFace, openNaming } from "../cast/state";
import { may } from "../team/roles";
import { Awaiting } from "../ui/status";
import { BlindNotice } from "../workspace/BlindNotice";
import { useWorkspace } from "../workspace/workspace";
import { RunPicker } from "./RunPicker";
import { RunResult } from "./RunResult";
import { Training } from "./Training";
import { Unfinished } from "./Unfinished";
import type { ShownRun } from "./useShownRun";

export function RunPanel({ shown, synthetic }: { shown: ShownRun; synthetic: boolean }) {
  const { runs, run } = shown;
  const allowed = useStore(useWorkspace().store, (state) => state.predictionsShown);
  const hasRuns = Boolean(runs.data?.length);
  return (
    <aside className="panel runs" aria-label="Runs">
      <header>
        <h2>Runs</h2>
        {hasRuns && (
          <ActionButton action={dialogs.newRun} icon={Plus} className="button quiet">
            New run
          </ActionButton>
        )}
      </header>
      <div className="panel-body">
        {!runs.data && <Awaiting queries={[runs]} />}
        {runs.data &&
          (hasRuns ? <RunPicker runs={runs.data} shown={run} /> : <FirstSteps hasTruth={shown.hasTruth} />)}
        {hasRuns && !run && (
          <p className="hint">Predictions are hidden, so that they can't sway your marking.</p>
        )}
        {run &&
          (run.timeline === null ? (
            <>
              <Unfinished run={run} />
              <Training run={run} />
            </>
          ) : allowed ? (
            <RunResult {...shown} {...{ run, synthetic }} />
          ) : (
            <BlindNotice prediction={run.timeline} />
          ))}
      </div>
    </aside>
  );
}

function FirstSteps({ hasTruth }: { hasTruth: boolean }) {
  const { cast, project } = useWorkspace();
  if (!may(project, "reviewer")) return <p className="note">No runs yet. A reviewer can start one.</p>;
  const naming = (
    <button className="link" onClick={openNaming}>
      the people found in the video
    </button>
  );
  const steps: [boolean, string, ReactNode][] = [
    [cast.length > 0, "Name the cast", <>Name {naming}, or add characters yourself.</>],
    [
      cast.length > 0 && cast.every(hasFace),
      "Give each a few faces",
      "Naming does that. Or pause and click a face, or drop pictures.",
    ],
    [hasTruth, "Mark the ground truth", "Optional: it is what a run is scored against."],
  ];
  return (
    <>
      <ol className="steps">
        {steps.map(([done, title, advice]) => (
          <li key={title} data-done={done}>
            {done ? <CircleCheck role="img" aria-label="Done" /> : <Circle />}
            <b>{title}</b>
            <small>{advice}</small>
          </li>
        ))}
      </ol>
      <ActionButton action={dialogs.newRun} icon={ScanFace} className="button primary">
        New run
      </ActionButton>
    </>
  );
}
