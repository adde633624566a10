import { api, body, byId } from "../api/client";
import { toast } from "../ui/toast";
import { Editor, type TimelineServer } from "./editor";
import { Outbox, timelinesWithUnsentEdits } from "./outbox";

/** Editors outlive their page, so that leaving a video stops neither its saving nor its undo history. */
const editors = new Map<number, Editor>();

function serverOf(timeline: number): TimelineServer {
  return {
    load: () => body(api.GET("/api/timelines/{id}/", byId(timeline))),
    save: async ({ id, before, after }, baseVersion) => {
      const kept = new Set(after.map((slot) => slot.id));
      const edit = {
        id,
        base_version: baseVersion,
        put: after.map(({ id, character, start, end }) => ({ id, character, start, end })),
        delete: before.map((slot) => slot.id).filter((slot) => !kept.has(slot)),
      };
      return (await body(api.POST("/api/timelines/{id}/edits/", { ...byId(timeline), body: edit }))).version;
    },
  };
}

export function editorOf(user: number, timeline: number): Editor {
  let editor = editors.get(timeline);
  if (!editor) {
    const outbox = new Outbox(localStorage, user, timeline);
    editor = new Editor(serverOf(timeline), outbox, (error) =>
      toast(`An edit was not saved. ${error.message}`),
    );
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
