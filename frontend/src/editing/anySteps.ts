/** Arbitrary editing, for property tests. */

import fc from "fast-check";
import { type Change, DONE, isSlot, type Lanes } from "./lanes";
import {
  amend,
  clear,
  cover,
  draw,
  merge,
  move,
  reassign,
  remove,
  split,
  toggleCut,
  trim,
} from "./operations";

export const FRAMES = 100;

const KINDS = [
  "draw",
  "draw",
  "cover",
  "clear",
  "move",
  "start",
  "end",
  "split",
  "merge",
  "reassign",
  "note",
  "cut",
  "delete",
] as const;

export const anyStep = fc.record({
  kind: fc.constantFrom(...KINDS),
  lane: fc.constantFrom(1, 2, DONE),
  picks: fc.array(fc.nat(50), { minLength: 1, maxLength: 4 }),
  at: fc.nat(FRAMES - 1),
  by: fc.integer({ min: -30, max: 30 }),
});

type Step = typeof anyStep extends fc.Arbitrary<infer Drawn> ? Drawn : never;

export function changeFor(lanes: Lanes, { kind, lane, picks, at, by }: Step): Change {
  const all = [...lanes.values()].flat();
  const items = [...new Set(picks.flatMap((pick) => all[pick % all.length] ?? []))];
  const span = { start: at, end: Math.min(FRAMES, at + 1 + Math.abs(by)) };
  switch (kind) {
    case "draw":
    case "cover":
    case "clear":
      return { draw, cover, clear }[kind](lanes, lane, span);
    case "move":
      return move(lanes, items, by, FRAMES);
    case "start":
    case "end":
      return trim(lanes, items, kind, (item) => item[kind] + by, FRAMES);
    case "split":
      return split(items, at);
    case "merge":
      return merge(lanes, items);
    case "reassign":
      return reassign(lanes, items.filter(isSlot), () => Math.abs(lane), by, FRAMES);
    case "note":
      return amend(items.filter(isSlot), () => ({ note: `note ${at}` }));
    case "cut":
      return toggleCut(lanes, at, FRAMES);
    case "delete":
      return remove(items);
  }
}

export function contentsOf(lanes: Lanes): string[] {
  return [...lanes.values()]
    .flat()
    .map(({ id, lane, start, end, note = "" }) => [lane, start, end, id, note].join())
    .sort();
}
