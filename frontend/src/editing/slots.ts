import { v4 as uuid } from "uuid";
import { clamp } from "../player/clock";

/** Frames `[start, end)`. */
export interface Span {
  start: number;
  end: number;
}

export interface Slot extends Span {
  id: string;
  character: number;
}

/** Replaces the slots `before` by the slots `after`. Knowing both makes it reversible and checkable. */
export interface Change {
  before: readonly Slot[];
  after: readonly Slot[];
}

export type Edge = "start" | "end";

export function overlaps(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

function collides(a: Slot, b: Slot): boolean {
  return a.character === b.character && overlaps(a, b);
}

function fingerprint({ id, character, start, end }: Slot): string {
  return `${id} ${character} ${start} ${end}`;
}

function except(slots: readonly Slot[], others: readonly Slot[]): Slot[] {
  const known = new Set(others.map(fingerprint));
  return slots.filter((slot) => !known.has(fingerprint(slot)));
}

/** Makes the change whether or not it fits: slots in its way give way. */
export function apply(slots: readonly Slot[], { before, after }: Change): Slot[] {
  const replaced = new Set([...before, ...after].map((slot) => slot.id));
  const kept = slots.filter((slot) => !replaced.has(slot.id) && !after.some((put) => collides(slot, put)));
  return [...kept, ...after];
}

export function difference(from: readonly Slot[], to: readonly Slot[]): Change {
  return { before: except(from, to), after: except(to, from) };
}

/** Whether the change finds the slots that it expects, and would disturb no others. */
export function fits(slots: readonly Slot[], change: Change): boolean {
  const expected = except(change.before, slots).length === 0;
  return (
    expected && apply(slots, change).length === slots.length - change.before.length + change.after.length
  );
}

export function invert({ before, after }: Change): Change {
  return { before: after, after: before };
}

/** Each character's slots in order of time. */
export function byCharacter<S extends Slot>(slots: readonly S[]): Map<number, S[]> {
  const lanes = new Map<number, S[]>();
  for (const slot of slots.toSorted((a, b) => a.start - b.start)) {
    const lane = lanes.get(slot.character);
    if (lane) lane.push(slot);
    else lanes.set(slot.character, [slot]);
  }
  return lanes;
}

/** A new slot, which absorbs those that it overlaps. It comes first in `after`. */
export function drawSlot(lane: readonly Slot[], character: number, span: Span): Change {
  const absorbed = lane.filter((slot) => overlaps(slot, span));
  const start = Math.min(span.start, absorbed[0]?.start ?? Infinity);
  const end = Math.max(span.end, absorbed.at(-1)?.end ?? 0);
  return { before: absorbed, after: [{ id: absorbed[0]?.id ?? uuid(), character, start, end }] };
}

/** The free frames around a slot: moving and trimming stop at its neighbours, so they destroy nothing. */
function roomAround(lane: readonly Slot[], slot: Slot, frames: number): Span {
  return {
    start: lane.findLast((other) => other.end <= slot.start)?.end ?? 0,
    end: lane.find((other) => other.start >= slot.end)?.start ?? frames,
  };
}

export function moveSlot(lane: readonly Slot[], slot: Slot, to: number, frames: number): Change {
  const room = roomAround(lane, slot, frames);
  const length = slot.end - slot.start;
  const start = clamp(to, room.start, room.end - length);
  return { before: [slot], after: [{ ...slot, start, end: start + length }] };
}

export function trimSlot(lane: readonly Slot[], slot: Slot, edge: Edge, to: number, frames: number): Change {
  const room = roomAround(lane, slot, frames);
  const limited =
    edge === "start" ? clamp(to, room.start, slot.end - 1) : clamp(to, slot.start + 1, room.end);
  return { before: [slot], after: [{ ...slot, [edge]: limited }] };
}

export function deleteSlot(slot: Slot): Change {
  return { before: [slot], after: [] };
}

export function isEmpty({ before, after }: Change): boolean {
  return before.length === after.length && except(before, after).length === 0;
}
