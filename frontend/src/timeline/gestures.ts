import {
  type Change,
  CUTS,
  DONE,
  type Edge,
  type Item,
  type Lanes,
  overlapping,
  UNSURE,
} from "../editing/lanes";
import { draw, move, reassign, trim } from "../editing/operations";
import { clamp } from "../player/clock";
import type { Scale } from "./view";

const HANDLE_PIXELS = 6;

export interface Hit<I extends Item = Item> {
  item: I;
  part: Edge | "body";
}

/** The item under `x`. Edges can be caught from just outside, so that a thin slot can still be trimmed. */
export function hitTest<I extends Item>(lane: readonly I[], scale: Scale, x: number): Hit<I> | null {
  let nearest: Hit<I> | null = null;
  let reach = HANDLE_PIXELS;
  const near = { start: scale.positionAt(x - reach), end: scale.positionAt(x + reach) };
  for (const item of overlapping(lane, near)) {
    const left = scale.xOf(item.start);
    const right = item.lane === CUTS ? left : scale.xOf(item.end);
    if (left <= x && x < right) {
      const handle = Math.min(HANDLE_PIXELS, (right - left) / 3);
      return { item, part: x - left < handle ? "start" : right - x < handle ? "end" : "body" };
    }
    const distance = x < left ? left - x : x - right;
    if (distance < reach) {
      reach = distance;
      nearest = { item, part: item.lane === CUTS ? "body" : x < left ? "start" : "end" };
    }
  }
  return nearest;
}

export interface Drag {
  lanes: Lanes;
  frames: number;
  lane: number;
  /** What was under the pointer when it went down; nothing means drawing. */
  hit: Hit | null;
  /** What goes along: the hit item, and the rest of the selection. */
  items: readonly Item[];
  /** Where it went down and where it is, in fractional frames. */
  from: number;
  to: number;
  /** The edge that attracts a position, if any does. */
  snap: (position: number) => number | undefined;
  /** Set while the pointer is over another character's lane. */
  laneFor?: (slot: Item) => number;
}

export interface Outcome {
  label: string;
  change: Change;
  /** The frame just inside the edge being placed. */
  shown: number;
  snapped?: number;
}

/** The history names a slot's character, but not a stretch's row. */
const STRETCH_LABELS: Record<number, string> = { [DONE]: "Mark as done", [UNSURE]: "Mark as unsure" };

function drawn({ lanes, frames, lane, from, to, snap }: Drag): Outcome {
  const snapped = snap(to);
  const [first, last] = [snap(from) ?? Math.round(from), snapped ?? Math.round(to)];
  const start = clamp(Math.min(first, last), 0, frames - 1);
  const end = clamp(Math.max(first, last), start + 1, frames);
  return {
    label: STRETCH_LABELS[lane] ?? "Draw",
    change: draw(lanes, lane, { start, end }),
    shown: to < from ? start : end - 1,
    snapped,
  };
}

/** What a drag would change if it ended here. */
export function dragged(drag: Drag): Outcome {
  const { lanes, frames, hit, items, from, to, snap, laneFor } = drag;
  if (!hit) return drawn(drag);
  const { item, part } = hit;
  const edges: Edge[] = part !== "body" ? [part] : item.lane === CUTS ? ["start"] : ["start", "end"];
  const [pull] = edges
    .flatMap((edge) => {
      const snapped = snap(item[edge] + to - from);
      return snapped === undefined ? [] : [{ snapped, by: snapped - item[edge] }];
    })
    .sort((a, b) => Math.abs(a.by - to + from) - Math.abs(b.by - to + from));
  const by = pull?.by ?? Math.round(to - from);

  if (part !== "body") {
    const change = trim(lanes, items, part, (each) => each[part] + by, frames);
    const { start, end } = change.after.find(({ id }) => id === item.id) ?? item;
    return { label: "Trim", change, shown: part === "start" ? start : end - 1, snapped: pull?.snapped };
  }
  if (laneFor) {
    const change = reassign(lanes, items, laneFor, by, frames);
    return { label: "Reassign", change, shown: item.start + by, snapped: pull?.snapped };
  }
  const change = move(lanes, items, by, frames);
  const shown = (change.after[items.indexOf(item)] ?? item).start;
  return { label: item.lane === CUTS ? "Move a cut" : "Move", change, shown, snapped: pull?.snapped };
}
