import type { CSSProperties } from "react";
import { useStore } from "zustand";
import { useWorkspace } from "../workspace/workspace";
import { pan } from "./view";

const SMALLEST_THUMB = 24;

/** Pans the timeline. A range input, so that the pointer and the keyboard both work on it. */
export function Scrollbar({ width }: { width: number }) {
  const { store, player } = useWorkspace();
  const view = useStore(store, (state) => state.view);
  const { frames } = player.clock;
  const length = view.end - view.start;
  const thumb = Math.max(SMALLEST_THUMB, (width * length) / frames);
  return (
    <input
      type="range"
      className="scrollbar"
      aria-label="Pan the timeline"
      style={{ width, "--thumb": `${thumb}px` } as CSSProperties}
      disabled={length >= frames}
      max={frames - length}
      step="any"
      value={view.start}
      onChange={({ target }) =>
        store.setState({ view: pan(view, target.valueAsNumber - view.start, frames) })
      }
      onPointerUp={({ currentTarget }) => currentTarget.blur()}
    />
  );
}
