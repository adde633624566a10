import { Copy, Eye, EyeOff } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import { api, body, byId } from "../api/client";
import { sways, useScore, useStack } from "../review/comparison";
import { Confirm } from "../ui/prompts";
import { showPredictions } from "./blind";
import { useWorkspace } from "./workspace";

/** Stands in for a run's results while they are hidden. */
export function BlindNotice({ prediction }: { prediction: number }) {
  const workspace = useWorkspace();
  return (
    <>
      <div className="note blind">
        <EyeOff />
        <p>
          <b>Predictions are hidden</b> while you mark the ground truth, so that they can't sway you.
        </p>
      </div>
      <button className="button primary" onClick={() => showPredictions(workspace, true)}>
        <Eye /> Show predictions
      </button>
      <StartFromRun prediction={prediction} />
    </>
  );
}

/** Comes before the edit that would cost a timeline its independence, since Undo doesn't bring that back. */
export function SightWarning() {
  const workspace = useWorkspace();
  const { editor, kind, project } = workspace;
  const { above, pair } = useStack();
  const origin =
    useScore(pair?.truth.id === editor.timeline ? pair : undefined).data?.truth_origin ?? "blind";
  const atStake = useStore(editor.store, ({ locked, saved }) => !locked && !saved?.fromPrediction);
  if (kind === "correction" || project.synthetic) return null;
  if (!atStake || origin !== "blind" || !above.some(sways)) return null;
  return (
    <p className="sight-warning" data-warning>
      <span className="ellipsis">Edits now are not independent.</span>
      <button className="link" onClick={() => showPredictions(workspace, false)}>
        Hide predictions
      </button>
    </p>
  );
}

export function StartFromRun({ prediction }: { prediction: number }) {
  const workspace = useWorkspace();
  const { editor } = workspace;
  const [asking, setAsking] = useState(false);
  const locked = useStore(editor.store, (state) => state.locked);
  const copy = async () => {
    await editor.delegate("Start from a run", () =>
      body(api.POST("/api/timelines/{id}/start-from/", { ...byId(editor.timeline), body: { prediction } })),
    );
    showPredictions(workspace, true);
  };
  if (locked) return null;
  return (
    <>
      <button className="button" onClick={() => setAsking(true)}>
        <Copy /> Start from this run
      </button>
      {asking && (
        <Confirm
          title="Start the ground truth from this run?"
          description="Its slots are copied into the lanes that are still empty, for you to correct. The ground truth is then marked as started from a run, even after Undo, and no score against it counts as independent."
          submit="Copy its slots"
          onConfirm={copy}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
