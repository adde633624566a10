import type { ComponentProps } from "react";
import { useStore } from "zustand";
import { laneName } from "../editing/describe";
import { type Item, laneOf, type Lanes } from "../editing/lanes";
import { count } from "../ui/format";
import { useWorkspace } from "../workspace/workspace";
import { Lane } from "./Lane";
import { type Surface, usePainter } from "./painter";
import { paintPending } from "./paintLane";
import { pressLane } from "./pressLane";
import type { Strip } from "./Strip";

/** The lanes and the selection as a drag under way would leave them. */
export interface Shown {
  items: readonly Item[];
  lanes: Lanes;
  selected: ReadonlySet<string>;
}

interface Props extends Omit<ComponentProps<typeof Strip>, "paint"> {
  lane: number;
  /** What its items are called. */
  noun: string;
  paint: (surface: Surface, shown: Shown) => void;
}

/** Drag on an empty stretch to draw, on an item to move it, on its edge to trim it. */
export function EditableLane({ lane, label, noun, paint, ...strip }: Props) {
  const workspace = useWorkspace();
  const { editor, store, cast } = workspace;
  const painter = usePainter();
  const items = useStore(editor.store, ({ lanes }) => laneOf(lanes, lane));
  return (
    <Lane
      {...strip}
      data-lane={lane}
      label={`${label}: ${count(items.length, noun)}`}
      items={items}
      describe={({ tags = [], note }) => [laneName(cast, lane), ...tags, note].filter(Boolean).join(" · ")}
      onPointerDown={(event) => pressLane(workspace, painter, lane, event)}
      paint={(surface) => {
        const state = store.getState();
        const { lanes, selected } = state.preview ?? { lanes: editor.lanes, selected: state.selected };
        paint(surface, { items: laneOf(lanes, lane), lanes, selected });
        const marquee = state.preview?.marquee;
        if (marquee?.lanes.includes(lane)) paintPending(surface, marquee, surface.ink("accent"));
      }}
    />
  );
}
