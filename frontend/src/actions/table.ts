import type { Workspace, WorkspaceState } from "../workspace/workspace";
import { type Action, shortcutOf } from "./action";
import { casting } from "./cast";
import { playback, zooming } from "./playback";
import { slots } from "./slots";

function opens(dialog: WorkspaceState["dialog"]): Action["run"] {
  return ({ store }) => store.setState({ dialog });
}

export const dialogs = {
  importSlots: { label: "Import ground truth", keys: ["U"], run: opens("import") },
  newRun: { label: "New run", keys: ["R"], run: opens("run") },
  keys: { label: "Keyboard shortcuts", keys: ["?"], run: opens("keys") },
} satisfies Record<string, Action>;

/** Every action, by topic. Both the keyboard and the list of keys read this table. */
export const ACTIONS: Record<string, Action[]> = {
  Playback: Object.values(playback),
  Cast: Object.values(casting),
  Slots: Object.values(slots),
  Timeline: Object.values(zooming),
  More: Object.values(dialogs),
};

const BY_KEY = new Map(
  Object.values(ACTIONS)
    .flat()
    .flatMap((action) => action.keys.map((key) => [key, action])),
);

export function handleKey(workspace: Workspace, event: KeyboardEvent): void {
  const typing = event.target instanceof Element && event.target.closest("input, select, [role=menu]");
  if (event.defaultPrevented || typing || document.querySelector("[role=dialog]")) return;
  const key = shortcutOf(event);
  const action = BY_KEY.get(key);
  if (!action) return;
  event.preventDefault();
  if ((action.repeats || !event.repeat) && action.enabled?.(workspace) !== false) action.run(workspace, key);
}
