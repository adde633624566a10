import type { MouseEvent } from "react";
import { reviewing } from "../review/actions";
import { settling } from "../team/settling";
import { showPredictions } from "../workspace/blind";
import { say, type Workspace, type WorkspaceState } from "../workspace/workspace";
import { type Action, keysOf, shortcutOf, whyBarred } from "./action";
import { casting } from "./cast";
import { marking } from "./marking";
import { playback } from "./playback";
import { progress } from "./progress";
import { shots } from "./shots";
import { slots } from "./slots";
import { panels, viewing } from "./view";

function opens(dialog: WorkspaceState["dialog"]): Action["run"] {
  return ({ store }) => store.setState({ dialog });
}

export const dialogs = {
  importSlots: { label: "Import ground truth", keys: ["Shift+U"], needs: "editing", run: opens("import") },
  newRun: { label: "New run", keys: ["R"], needs: "reviewer", run: opens("run") },
  keys: { label: "Keyboard shortcuts", keys: ["?"], run: opens("keys") },
} satisfies Record<string, Action>;

export const predictions: Action = {
  label: "Predictions in sight",
  keys: ["Shift+P"],
  run: (workspace) => showPredictions(workspace, !workspace.store.getState().predictionsShown),
};

/** Every action, by topic. Both the keyboard and the list of keys read this table. */
export const ACTIONS: Record<string, Action[]> = {
  Playback: Object.values(playback),
  Cast: Object.values(casting),
  Marking: Object.values(marking),
  "The selected slot": Object.values(slots),
  Shots: Object.values(shots),
  Progress: Object.values(progress),
  Reviewing: [...Object.values(reviewing), ...Object.values(settling)],
  Timeline: Object.values(viewing),
  More: [...Object.values(panels), predictions, ...Object.values(dialogs)],
};

/** Controls that have a use of their own for the key. Space always plays, so Enter presses buttons. */
function keptBy(key: string): string {
  const fields = `input${key === "Space" ? "" : ":not([type=checkbox])"}, textarea, select, [role=menu]`;
  if (key === "Enter") return `${fields}, button, a`;
  return key.startsWith("Arrow") ? `${fields}, [role=separator]` : fields;
}

export function handleKey(workspace: Workspace, event: KeyboardEvent): void {
  const key = shortcutOf(event);
  const kept = event.target instanceof Element && event.target.closest(keptBy(key));
  const dragging = workspace.store.getState().preview;
  if (event.defaultPrevented || kept || dragging || document.querySelector("[role=dialog]")) return;
  const bound = Object.values(ACTIONS)
    .flat()
    .filter((action) => keysOf(action, workspace).includes(key));
  if (bound.length) event.preventDefault();
  const enabled = bound.filter((each) => each.enabled?.(workspace) ?? true);
  const action = enabled.find((each) => each.overrides) ?? enabled[0];
  const barred = action && whyBarred(action, workspace);
  if (barred) say(workspace, barred);
  else if (action && (action.repeats || !event.repeat)) action.run(workspace, key);
}

/** A control that is left with the focus after a click would take keys that are meant for the editor. */
export function releaseFocus({ detail, currentTarget }: MouseEvent): void {
  const focused = document.activeElement;
  const plain =
    focused instanceof HTMLElement && focused.matches("button:not([aria-haspopup]), [type=checkbox]");
  if (detail && plain && currentTarget.contains(focused)) focused.blur();
}
