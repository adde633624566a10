import { type Change, drawSlot, type Edge, moveSlot, type Slot, trimSlot } from "../editing/slots";
import { clamp } from "../player/clock";
import type { Scale } from "./view";

const HANDLE_PIXELS = 6;

export interface Hit<S extends Slot = Slot> {
  slot: S;
  part: Edge | "body";
}

/** The slot under `x`. Edges can be caught from just outside, so that a thin slot can still be trimmed. */
export function hitTest<S extends Slot>(lane: readonly S[], scale: Scale, x: number): Hit<S> | null {
  let nearest: Hit<S> | null = null;
  let reach = HANDLE_PIXELS;
  for (const slot of lane) {
    const left = scale.xOf(slot.start);
    const right = scale.xOf(slot.end);
    if (left <= x && x < right) {
      const handle = Math.min(HANDLE_PIXELS, (right - left) / 3);
      return { slot, part: x - left < handle ? "start" : right - x < handle ? "end" : "body" };
    }
    const distance = x < left ? left - x : x - right;
    if (distance < reach) {
      reach = distance;
      nearest = { slot, part: x < left ? "start" : "end" };
    }
  }
  return nearest;
}

export interface Drag {
  character: number;
  lane: readonly Slot[];
  /** What was under the pointer when it went down; nothing means drawing. */
  hit: Hit | null;
  /** Where it went down, in fractional frames. */
  from: number;
}

/** What a drag as far as `to` would change, and the frame that shows the edge being placed. */
export function dragged({ character, lane, hit, from }: Drag, to: number, frames: number): [Change, number] {
  if (!hit) {
    const start = clamp(Math.round(Math.min(from, to)), 0, frames - 1);
    const end = clamp(Math.round(Math.max(from, to)), start + 1, frames);
    return [drawSlot(lane, character, { start, end }), to < from ? start : end - 1];
  }
  const { slot, part } = hit;
  const by = Math.round(to - from);
  const change =
    part === "body"
      ? moveSlot(lane, slot, slot.start + by, frames)
      : trimSlot(lane, slot, part, slot[part] + by, frames);
  const [changed = slot] = change.after;
  return [change, part === "end" ? changed.end - 1 : changed.start];
}
