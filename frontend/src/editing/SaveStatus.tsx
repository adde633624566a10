import { Check, CircleDot, CloudOff, CloudUpload, Eye, TriangleAlert } from "lucide-react";
import { useStore } from "zustand";
import { count } from "../ui/format";
import { useWorkspace } from "../workspace/workspace";
import type { EditorState } from "./editor";

function describe({ held, unsent, stored, locked }: EditorState, open: number) {
  if (held === "conflict") return { icon: <TriangleAlert />, text: "Not saved: conflict" };
  if (held === "offline") {
    const where = stored ? "kept in this browser" : "waiting. Keep this tab open: its storage is full";
    const waiting = unsent ? `${count(unsent, "edit")} ${where}` : "trying again";
    return { icon: <CloudOff />, text: `Server out of reach: ${waiting}` };
  }
  if (unsent) return { icon: <CloudUpload />, text: "Saving…" };
  if (locked) return { icon: <Eye />, text: "Read-only" };
  return open
    ? { icon: <CircleDot />, text: `Marking ${count(open, "slot")}` }
    : { icon: <Check />, text: "Saved" };
}

export function SaveStatus() {
  const { editor, store } = useWorkspace();
  const state = useStore(editor.store);
  const open = useStore(store, ({ live }) => live.size);
  const { icon, text } = describe(state, open);
  // A screen reader hears of trouble, and not of every save.
  return (
    <span
      className="status"
      role="status"
      aria-label="Saving"
      aria-live={state.held ? "polite" : "off"}
      title={state.locked || undefined}
      data-warning={state.held !== null}
    >
      {icon}
      {text}
    </span>
  );
}
