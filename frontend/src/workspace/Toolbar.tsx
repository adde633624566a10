import {
  ArrowLeftToLine,
  ArrowRightToLine,
  FolderInput,
  MoveHorizontal,
  Redo2,
  Trash2,
  Undo2,
  ZoomIn,
  ZoomOut,
} from "lucide-react";
import { useStore } from "zustand";
import { ActionButton } from "../actions/ActionButton";
import { zooming } from "../actions/playback";
import { slots } from "../actions/slots";
import { dialogs } from "../actions/table";
import { DownloadLink } from "../importing/DownloadLink";
import { Transport } from "../player/Transport";
import { useWorkspace } from "./workspace";

export function Toolbar() {
  const { video, editor } = useWorkspace();
  const downloadable = useStore(editor.store, (state) => state.slots.length > 0 && !state.unsent);
  return (
    <div className="toolbar">
      <div>
        <ActionButton action={slots.markIn} icon={ArrowLeftToLine} className="button quiet">
          In
        </ActionButton>
        <ActionButton action={slots.markOut} icon={ArrowRightToLine} className="button quiet">
          Out
        </ActionButton>
        <ActionButton action={slots.remove} icon={Trash2} />
        <hr />
        <ActionButton action={slots.undo} icon={Undo2} />
        <ActionButton action={slots.redo} icon={Redo2} />
      </div>
      <Transport />
      <div>
        <ActionButton action={dialogs.importSlots} icon={FolderInput} className="button quiet">
          Import
        </ActionButton>
        <DownloadLink timeline={video.truth} className="button quiet" disabled={!downloadable}>
          Ground truth
        </DownloadLink>
        <hr />
        <ActionButton action={zooming.zoomOut} icon={ZoomOut} />
        <ActionButton action={zooming.zoomIn} icon={ZoomIn} />
        <ActionButton action={zooming.fit} icon={MoveHorizontal} />
      </div>
    </div>
  );
}
