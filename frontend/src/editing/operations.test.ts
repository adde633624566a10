import fc from "fast-check";
import { expect, test } from "vitest";
import { anyStep, changeFor, contentsOf, FRAMES } from "./anySteps";
import {
  apply,
  type Change,
  fits,
  invert,
  isEmpty,
  type Item,
  itemAt,
  laneOf,
  type Lanes,
  slotsIn,
  toLanes,
} from "./lanes";
import { clear, cover, draw, merge, move, reassign, remove, split, trim } from "./operations";

const first: Item = { id: "first", lane: 1, start: 10, end: 20 };
const second: Item = { id: "second", lane: 1, start: 40, end: 50, note: "hat" };
const other: Item = { id: "other", lane: 2, start: 45, end: 60, note: "coat" };
const lanes = toLanes([first, second, other]);

const shown = (all: Lanes) =>
  laneOf(all, 1)
    .map(({ start, end, note = "" }) => `${start}-${end}${note}`)
    .join(" ");

test.each<[string, Change, string]>([
  ["a slot drawn up to another stays apart", draw(lanes, 1, { start: 20, end: 25 }), "10-20 20-25 40-50hat"],
  ["a slot drawn over others absorbs them", draw(lanes, 1, { start: 15, end: 45 }), "10-50hat"],
  [
    "a tick joins a plain slot, and not one with a note",
    cover(lanes, 1, { start: 20, end: 40 }),
    "10-40 40-50hat",
  ],
  [
    "clearing the middle leaves both ends",
    clear(lanes, 1, { start: 42, end: 44 }),
    "10-20 40-42hat 44-50hat",
  ],
  ["a moved slot stops at its neighbour", move(lanes, [first], 60, FRAMES), "30-40 40-50hat"],
  ["slots moved together stop together", move(lanes, [first, second], 60, FRAMES), "60-70 90-100hat"],
  ["trimming stops at the neighbour", trim(lanes, [second], "start", () => 0, FRAMES), "10-20 20-50hat"],
  ["trimming leaves at least a frame", trim(lanes, [first], "end", () => 3, FRAMES), "10-11 40-50hat"],
  ["splitting only parts what it crosses", split([first, second], 45), "10-20 40-45hat 45-50hat"],
  ["one slot merges with the next", merge(lanes, [first]), "10-50hat"],
  [
    "a reassigned slot absorbs, and loses no note",
    reassign(lanes, [other], () => 1, 0, FRAMES),
    "10-20 40-60hat; coat",
  ],
  ["deleting leaves the others", remove([first]), "40-50hat"],
])("%s", (_, change, expected) => {
  expect(shown(apply(lanes, change))).toBe(expected);
});

test("drawing inside a slot changes nothing", () => {
  expect(isEmpty(draw(lanes, 1, { start: 12, end: 15 }))).toBe(true);
});

test("a change does not fit once its slot has changed, or its place is taken", () => {
  const change = move(lanes, [first], 15, FRAMES);
  expect(fits(toLanes([{ ...first, end: 21 }]), change)).toBe(false);
  expect(fits(toLanes([{ ...first, tags: ["speaking"] }]), change)).toBe(false);
  expect(fits(toLanes([first, { ...second, start: 30 }]), change)).toBe(false);
  expect(fits(toLanes([first, { ...other, start: 30 }]), change)).toBe(true);
});

const framesOf = (all: Lanes, lane: number) =>
  Array.from({ length: FRAMES }, (_, frame) => itemAt(laneOf(all, lane), frame) !== undefined);

test("any edits keep items apart and inside the video, mark the right frames, and can be undone", () => {
  fc.assert(
    fc.property(fc.array(anyStep, { maxLength: 50, size: "max" }), (steps) => {
      let before: Lanes = new Map();
      for (const step of steps) {
        const { kind, lane, at, by } = step;
        const change = changeFor(before, step);
        const after = apply(before, change);
        expect(fits(before, change) && fits(after, invert(change))).toBe(true);
        expect(contentsOf(apply(after, invert(change)))).toEqual(contentsOf(before));

        const items = [...after.values()].flat();
        expect(new Set(items.map(({ id }) => id)).size).toBe(items.length);
        expect(items.every(({ start, end }) => start < end)).toBe(true);
        for (const own of after.values()) {
          const edges = [0, ...own.flatMap(({ start, end }) => [start, end]), FRAMES];
          expect(edges).toEqual(edges.toSorted((a, b) => a - b));
        }

        if (["draw", "cover", "clear", "split"].includes(kind)) {
          const inSpan = (frame: number) => kind !== "split" && at <= frame && frame <= at + Math.abs(by);
          const expected = framesOf(before, lane).map((on, frame) => (inSpan(frame) ? kind !== "clear" : on));
          expect(framesOf(after, lane)).toEqual(expected);
        }
        if (!["clear", "delete", "note"].includes(kind)) {
          const notes = slotsIn(after)
            .map(({ note }) => note)
            .join();
          for (const { note = "" } of slotsIn(before)) expect(notes).toContain(note);
        }
        before = after;
      }
    }),
    { seed: 1 },
  );
});
