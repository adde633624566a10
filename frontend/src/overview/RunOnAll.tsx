import { Play } from "lucide-react";
import { useState } from "react";
import { MethodForm } from "../runs/MethodForm";
import { SettingFields } from "../runs/SettingFields";
import { Dialog } from "../ui/Dialog";
import { count } from "../ui/format";
import { runOnAll } from "./api";
import { LeftOutList } from "./scope";
import type { RunsStarted } from "./types";

export function RunOnAll({ project }: { project: number }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button className="button primary" onClick={() => setOpen(true)}>
        <Play /> Run on all
      </button>
      {open && <RunOnAllDialog project={project} onClose={() => setOpen(false)} />}
    </>
  );
}

function RunOnAllDialog({ project, onClose }: { project: number; onClose: () => void }) {
  const [outcome, setOutcome] = useState<RunsStarted>();

  if (outcome) {
    const { started, skipped } = outcome;
    return (
      <Dialog
        title={`Started ${count(started.length, "run")}`}
        description={skipped.length ? `Skipped ${count(skipped.length, "video")}:` : "No video was skipped."}
        onClose={onClose}
      >
        {skipped.length > 0 && <LeftOutList videos={skipped} />}
        <footer>
          <button className="button primary" autoFocus onClick={onClose}>
            Done
          </button>
        </footer>
      </Dialog>
    );
  }
  return (
    <Dialog
      title="Run on all videos"
      description="Each video is searched for its own cast. Those that are not ready, or have no labelled face, are skipped."
      wide
      onClose={onClose}
    >
      <MethodForm
        onStart={async (_method, settings, field) =>
          setOutcome(await runOnAll(project, { ...settings, again: Boolean(field("again")) }))
        }
        onCancel={onClose}
      >
        {(method) => (
          <>
            <SettingFields method={method} />
            <label className="run-again">
              <input type="checkbox" name="again" /> Also videos that have had a run with these settings
            </label>
          </>
        )}
      </MethodForm>
    </Dialog>
  );
}
