import type { ComponentProps } from "react";
import { useStore } from "zustand";
import { describeRemarks, laneName } from "../editing/describe";
import { CUTS, type Item, laneOf } from "../editing/lanes";
import { count } from "../ui/format";
import { selection, useWorkspace } from "../workspace/workspace";
import { Lane } from "./Lane";
import { type Surface, usePainter } from "./painter";
import { paintPending } from "./paintLane";
import { pressLane } from "./pressLane";
import type { Strip } from "./Strip";

/** The lane, the cuts and the selection as a drag under way would leave them. */
export interface Shown {
  items: readonly Item[];
  cuts: readonly Item[];
  /** Of this lane. */
  selected: readonly Item[];
}

interface Props extends Omit<ComponentProps<typeof Strip>, "paint"> {
  lane: number;
  /** What its items are called. */
  noun: string;
  paint: (surface: Surface, shown: Shown) => void;
}

/** Drag on an empty stretch to draw, on an item to move it, on its edge to trim it. */
export function EditableLane({ lane, label, noun, paint, inputs, ...strip }: Props) {
  const workspace = useWorkspace();
  const { editor, store, cast } = workspace;
  const painter = usePainter();
  const items = useStore(editor.store, ({ lanes }) => laneOf(lanes, lane));
  const shown = () => {
    const { preview } = store.getState();
    const now = preview ?? { lanes: editor.lanes, selected: selection(workspace) };
    const marquee = preview?.marquee?.lanes.includes(lane) ? preview.marquee : undefined;
    const selected = now.selected.filter((item) => item.lane === lane);
    return { items: laneOf(now.lanes, lane), cuts: laneOf(now.lanes, CUTS), selected, marquee };
  };
  return (
    <Lane
      {...strip}
      data-lane={lane}
      label={`${label}: ${count(items.length, noun)}`}
      items={items}
      describe={(item) => [laneName(cast, lane), describeRemarks(item)].filter(Boolean).join(" · ")}
      onPointerDown={(event) => pressLane(workspace, painter, lane, event)}
      inputs={() => {
        const { items: own, cuts, selected, marquee } = shown();
        return [own, cuts, marquee, ...(inputs?.() ?? []), ...selected];
      }}
      paint={(surface) => {
        const { marquee, ...rest } = shown();
        paint(surface, rest);
        if (marquee) paintPending(surface, marquee, surface.ink("accent"));
      }}
    />
  );
}
