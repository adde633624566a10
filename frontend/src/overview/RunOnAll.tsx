import "../runs/newRun.css";
import { useQuery } from "@tanstack/react-query";
import { Play } from "lucide-react";
import { useState } from "react";
import { methodsQuery } from "../runs/api";
import { Methods } from "../runs/NewRunDialog";
import { readSettings, SettingFields } from "../runs/SettingFields";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { count } from "../ui/format";
import { Awaiting } from "../ui/status";
import { runOnAll } from "./api";
import { Reasons } from "./parts";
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
  const methods = useQuery(methodsQuery);
  const [picked, setPicked] = useState<string>();
  const [outcome, setOutcome] = useState<RunsStarted>();
  const method = methods.data?.find((each) => (picked ? each.name === picked : each.default));

  if (outcome) {
    const { started, skipped } = outcome;
    return (
      <Dialog
        title={`Started ${count(started.length, "run")}`}
        description={skipped.length ? `Skipped ${count(skipped.length, "video")}:` : "No video was skipped."}
        onClose={onClose}
      >
        {skipped.length > 0 && <Reasons videos={skipped} />}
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
      {methods.data && method ? (
        <Form
          submit="Start"
          onSubmit={async (field) => {
            const again = Boolean(field("again"));
            setOutcome(
              await runOnAll(project, { ...readSettings(method, field), method: method.name, again }),
            );
          }}
          onCancel={onClose}
        >
          <div className="new-run">
            <Methods methods={methods.data} picked={method} onPick={setPicked} />
            <div className="run-settings">
              <SettingFields method={method} />
              <label className="report-tick">
                <input type="checkbox" name="again" /> Also videos that have had a run with these settings
              </label>
            </div>
          </div>
        </Form>
      ) : (
        <Awaiting queries={[methods]} />
      )}
    </Dialog>
  );
}
