import { useQuery } from "@tanstack/react-query";
import { useStore } from "zustand";
import type { components } from "../api/schema";
import { type Item, laneOf, type Lanes, toLanes } from "../editing/lanes";
import { STRETCH_LANES } from "../editing/server";
import { predictionQuery } from "../runs/api";
import { useWorkspace } from "../workspace/workspace";
import type { StackedSlot, TimelineSummary } from "./types";

type Timeline = components["schemas"]["Timeline"];

// Every character's row asks for the same timeline.
const known = new WeakMap<Timeline, Lanes>();

function lanesOf(timeline: Timeline): Lanes {
  const lanes =
    known.get(timeline) ??
    toLanes<Item>([
      ...timeline.slots.map((slot) => ({ ...slot, lane: slot.character })),
      ...timeline.stretches.map((stretch) => ({ ...stretch, lane: STRETCH_LANES[stretch.state] })),
    ]);
  known.set(timeline, lanes);
  return lanes;
}

/** One lane of any timeline; undefined until it has loaded. That of the one being edited follows each edit. */
export function useLane({ id, version }: TimelineSummary, lane: number): readonly StackedSlot[] | undefined {
  const { editor } = useWorkspace();
  const edited = useStore(editor.store, ({ lanes }) => (id === editor.timeline ? laneOf(lanes, lane) : null));
  const { data } = useQuery(predictionQuery(edited ? null : id, version));
  return edited ?? (data && laneOf(lanesOf(data), lane));
}
