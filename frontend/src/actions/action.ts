import type { Workspace } from "../workspace/workspace";

export interface Action {
  label: string;
  /** As `shortcutOf` names them. The first is the one to show in a tooltip. */
  keys: string[];
  /** Whether holding the key repeats it. */
  repeats?: boolean;
  enabled?: (workspace: Workspace) => boolean;
  run: (workspace: Workspace, key: string) => void;
}

type Keystroke = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">;

/** Such as `Mod+Shift+Z`. Signs and digits go without Shift, which some keyboards need to type them. */
export function shortcutOf({ key, ctrlKey, metaKey, altKey, shiftKey }: Keystroke): string {
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  const shifted = shiftKey && /^\p{L}/u.test(name);
  return [(ctrlKey || metaKey) && "Mod", altKey && "Alt", shifted && "Shift", name].filter(Boolean).join("+");
}

const KEY_NAMES: Record<string, string> = {
  Mod: navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
};

export function describeKey(shortcut: string): string {
  return shortcut.replace(/\w+/g, (name) => KEY_NAMES[name] ?? name);
}
