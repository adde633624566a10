import { useEffect, useMemo } from "react";
import { reload } from "../api/cache";
import { listen } from "../api/socket";
import type { Editor } from "./editor";
import { editorOf } from "./editors";

/** The editor of any timeline that people can edit, kept in step with other tabs and people. */
export function useEditor(user: number, timeline: number): Editor {
  const editor = useMemo(() => editorOf(user, timeline), [user, timeline]);
  useEffect(() => {
    void editor.refresh();
    let known: string | undefined;
    return listen(`/ws/timelines/${editor.timeline}/`, {
      onMessage: (message) => {
        const { version, cuts_version, status } = message as {
          version: number;
          cuts_version: number;
          status: string;
        };
        if (known && known !== status) void reload("team", "runs");
        known = status;
        void editor.catchUp(version, cuts_version);
      },
      // A request tells a lost server from an expired sign-in, and then goes on trying by itself.
      onClose: () => void editor.refresh(),
    });
  }, [editor]);
  return editor;
}
