import { Copy, Eye, EyeOff } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import { api, body, byId } from "../api/client";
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
