import { may } from "../team/roles";
import type { Role } from "../team/types";
import type { Workspace } from "../workspace/workspace";

export interface Action {
  label: string;
  /** As `shortcutOf` names them. The first is the one to show in a tooltip. */
  keys: string[];
  /** Keys that depend on the open video. */
  moreKeys?: (workspace: Workspace) => string[];
  /** Whether holding the key repeats it. */
  repeats?: boolean;
  /** The least role that may do it, or that the timeline is open to the user. */
  needs?: Role | "editing";
  /** Of two actions with one key, the key runs the first that is enabled. */
  enabled?: (workspace: Workspace) => boolean;
  /** While enabled, it comes before all others with its key. */
  overrides?: boolean;
  run: (workspace: Workspace, key: string) => void;
}

/** Why the user may not do it. Empty if they may. */
export function whyBarred({ needs }: Action, { editor, project }: Workspace): string {
  if (needs === "editing") return editor.store.getState().locked;
  return needs && !may(project, needs) ? `That takes the role of ${needs}.` : "";
}

export function keysOf(action: Action, workspace: Workspace): string[] {
  return [...action.keys, ...(action.moreKeys?.(workspace) ?? [])];
}

type Keystroke = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

/** Such as `Mod+Shift+Z`. Signs and digits go without Shift, Alt or AltGr, which some keyboards need for them. */
export function shortcutOf({ key, ctrlKey, metaKey, altKey, shiftKey }: Keystroke): string {
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  const mod = (ctrlKey || metaKey) && "Mod";
  if (!/^\p{L}/u.test(name)) return mod && !altKey ? `Mod+${name}` : name;
  return [mod, altKey && "Alt", shiftKey && "Shift", name].filter(Boolean).join("+");
}

const KEY_NAMES: Record<string, string> = {
  Mod: navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
  PageUp: "PgUp",
  PageDown: "PgDn",
  Delete: "Del",
  Backspace: "⌫",
};

export function describeKey(shortcut: string): string {
  return shortcut.replace(/\w+/g, (name) => KEY_NAMES[name] ?? name);
}
