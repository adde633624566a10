import { toast } from "../ui/toast";
import { Editor } from "./editor";
import { Outbox, timelinesWithUnsentEdits } from "./outbox";
import { serverOf } from "./server";

/** Editors outlive their page, so that leaving a video stops neither its saving nor its undo history. */
const editors = new Map<number, Editor>();

export function editorOf(user: number, timeline: number): Editor {
  let editor = editors.get(timeline);
  if (!editor) {
    const outbox = new Outbox(localStorage, user, timeline);
    editor = new Editor(timeline, serverOf(timeline), outbox, toast);
    editors.set(timeline, editor);
  }
  return editor;
}

/** Sends what this user left unsent. Returns what to call when they are signed out. */
export function openEditors(user: number): () => void {
  for (const timeline of timelinesWithUnsentEdits(localStorage, user))
    void editorOf(user, timeline).refresh();
  return () => {
    for (const editor of editors.values()) editor.close();
    editors.clear();
  };
}

export function forgetCharacter(character: number): void {
  for (const editor of editors.values()) void editor.forget(character);
}
