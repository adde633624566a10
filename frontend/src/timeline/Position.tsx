import { useStore } from "zustand";
import { typedEdge } from "../player/typedTime";
import { timecode } from "../ui/format";
import { TypedField } from "../ui/TypedField";
import { restingFrame, useDerived, useWorkspace } from "../workspace/workspace";

/** Where the playhead is, as a time and as a frame. Typing in either goes there. */
export function Position() {
  const { player, store } = useWorkspace();
  const { clock } = player;
  const frame = useDerived(restingFrame);
  const dragging = useStore(store, ({ preview }) => preview !== null && !preview.marquee);
  return (
    <div className="position" data-behind={dragging}>
      <TypedField
        aria-label="Time"
        value={timecode(clock.timeOf(frame))}
        onCommit={(typed) => player.pause(typedEdge(typed, clock))}
      />
      <label>
        Frame
        <TypedField
          inputMode="numeric"
          value={String(frame)}
          onCommit={(typed) => player.pause(typedEdge(`f${typed.replace(/[\s,f]/gi, "")}`, clock))}
        />
      </label>
      <small>of {timecode(clock.duration)}</small>
    </div>
  );
}
