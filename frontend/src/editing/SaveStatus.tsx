import { Check, CloudOff, TriangleAlert } from "lucide-react";
import { useStore } from "zustand";
import { count } from "../ui/format";
import { Spinner } from "../ui/status";
import type { Editor, EditorState } from "./editor";

function describe({ held, unsent }: EditorState) {
  if (held === "conflict") return { icon: <TriangleAlert />, text: "Not saved: conflict" };
  if (held === "offline") {
    const waiting = unsent ? `${count(unsent, "edit")} kept in this browser` : "trying again";
    return { icon: <CloudOff />, text: `Server out of reach: ${waiting}` };
  }
  return unsent ? { icon: <Spinner />, text: "Saving…" } : { icon: <Check />, text: "Saved" };
}

export function SaveStatus({ editor }: { editor: Editor }) {
  const state = useStore(editor.store);
  const { icon, text } = describe(state);
  return (
    <span className="status" role="status" aria-label="Saving" data-warning={state.held !== null}>
      {icon}
      {text}
    </span>
  );
}
