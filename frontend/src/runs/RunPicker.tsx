import { useQuery } from "@tanstack/react-query";
import { Check, ChevronDown, EyeOff, Trash2 } from "lucide-react";
import { useState } from "react";
import type { Job, Run } from "../api/types";
import { For } from "../team/roles";
import { moment } from "../ui/format";
import { Menu, MenuItem, MenuSeparator } from "../ui/Menu";
import { DeletePrompt } from "../ui/prompts";
import { deleteRun, methodsQuery } from "./api";
import { describeRun, describeTuning } from "./describe";
import { showRun } from "./useShownRun";

const STATES: Record<Job["state"], string> = {
  queued: "Waiting",
  running: "Running",
  done: "Finished",
  failed: "Failed",
  cancelled: "Cancelled",
};

export function RunPicker({ runs, shown }: { runs: Run[]; shown: Run | undefined }) {
  const methods = useQuery(methodsQuery).data;
  const [deleting, setDeleting] = useState<Run | null>(null);
  const summary = (run: Run, tuning = "") => (
    <span className="run-summary">
      <b>{describeRun(run, methods)}</b>
      <small>{[STATES[run.job.state], moment(run.created_at), tuning].filter(Boolean).join(" · ")}</small>
    </span>
  );
  const trigger = (
    <button className="button run-picker" title="Choose a run">
      {shown ? summary(shown) : <span className="run-summary">No run shown</span>}
      <ChevronDown />
    </button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        {runs.map((run) => (
          <MenuItem key={run.id} onSelect={() => showRun(run.id)}>
            <Check opacity={run === shown ? 1 : 0} />
            {summary(
              run,
              describeTuning(
                run,
                methods?.find(({ name }) => name === run.method),
              ),
            )}
          </MenuItem>
        ))}
        {shown && (
          <>
            <MenuSeparator />
            <MenuItem onSelect={() => showRun(null)}>
              <EyeOff /> Hide predictions
            </MenuItem>
            <For least="reviewer">
              <MenuItem onSelect={() => setDeleting(shown)}>
                <Trash2 /> Delete this run
              </MenuItem>
            </For>
          </>
        )}
      </Menu>
      {deleting && (
        <DeletePrompt
          name={describeRun(deleting, methods)}
          loses="Its predicted slots go with it. The ground truth stays."
          onDelete={() => deleteRun(deleting.id)}
          onClose={() => setDeleting(null)}
        />
      )}
    </>
  );
}
