import {
  ArrowLeftToLine,
  ArrowRightToLine,
  Clapperboard,
  FoldHorizontal,
  FolderInput,
  Magnet,
  MoveHorizontal,
  Redo2,
  Scissors,
  Trash2,
  Undo2,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import { useStore } from "zustand";
import { ActionButton } from "../actions/ActionButton";
import { marking } from "../actions/marking";
import { shots } from "../actions/shots";
import { slots } from "../actions/slots";
import { dialogs } from "../actions/table";
import { viewing } from "../actions/view";
import { DONE, hasSlots, laneOf, type Lanes, shareOf, UNSURE } from "../editing/lanes";
import { ExportMenu } from "../importing/ExportMenu";
import { Transport } from "../player/Transport";
import { useWorkspace } from "./workspace";

function describeExport(lanes: Lanes, frames: number): string {
  const done = shareOf(laneOf(lanes, DONE), { start: 0, end: frames });
  const unsure = laneOf(lanes, UNSURE).length ? ", without what is unsure" : "";
  const lossless = unsure || (done > 0 && done < 1) ? " ViCTer JSON keeps the rest too." : "";
  if (!done) return `Nothing is marked as done, so a download covers the whole video${unsure}.${lossless}`;
  return `A download covers ${done < 1 ? "only what is done" : "the whole video"}${unsure}.${lossless}`;
}

export function Toolbar({ title }: { title: string }) {
  const { editor, store, video } = useWorkspace();
  const downloadable = useStore(
    editor.store,
    ({ lanes, held }) => !held && (hasSlots(lanes) || laneOf(lanes, DONE).length > 0),
  );
  const exported = useStore(editor.store, ({ lanes }) => describeExport(lanes, video.frames));
  const shotByShot = useStore(store, (state) => state.shotByShot);
  const snapping = useStore(store, (state) => state.snapping);
  return (
    <div className="toolbar">
      <div>
        <ActionButton action={shots.mode} icon={Clapperboard} className="button quiet" pressed={shotByShot}>
          Shot by shot
        </ActionButton>
        <hr />
        <ActionButton action={marking.markIn} icon={ArrowLeftToLine} />
        <ActionButton action={marking.markOut} icon={ArrowRightToLine} />
        <ActionButton action={slots.split} icon={Scissors} />
        <ActionButton action={slots.merge} icon={FoldHorizontal} />
        <ActionButton action={slots.remove} icon={Trash2} />
        <hr />
        <ActionButton action={marking.undo} icon={Undo2} />
        <ActionButton action={marking.redo} icon={Redo2} />
      </div>
      <Transport />
      <div>
        <ActionButton action={dialogs.importSlots} icon={FolderInput} className="button quiet">
          Import
        </ActionButton>
        <ExportMenu
          timeline={editor.timeline}
          className="button quiet"
          aria-label={`Export ${title.toLowerCase()}`}
          disabled={!downloadable}
          note={exported}
        >
          Export
        </ExportMenu>
        <hr />
        <ActionButton action={viewing.snapping} icon={Magnet} pressed={snapping} />
        <ActionButton action={viewing.zoomOut} icon={ZoomOut} />
        <ActionButton action={viewing.zoomIn} icon={ZoomIn} />
        <ActionButton action={viewing.fit} icon={MoveHorizontal} />
      </div>
    </div>
  );
}
