import fc from "fast-check";
import { expect, test } from "vitest";
import {
  apply,
  byCharacter,
  type Change,
  deleteSlot,
  difference,
  drawSlot,
  fits,
  invert,
  isEmpty,
  moveSlot,
  type Slot,
  trimSlot,
} from "./slots";

const FRAMES = 100;
const first: Slot = { id: "first", character: 1, start: 10, end: 20 };
const second: Slot = { id: "second", character: 1, start: 40, end: 50 };
const lane = [first, second];

const laneOf = (slots: readonly Slot[], character = 1) => byCharacter(slots).get(character) ?? [];
const shown = (slots: readonly Slot[]) =>
  laneOf(slots)
    .map(({ start, end }) => `${start}-${end}`)
    .join(" ");

test.each<[string, Change, string]>([
  ["a slot drawn up to another stays apart", drawSlot(lane, 1, { start: 20, end: 25 }), "10-20 20-25 40-50"],
  ["a slot drawn over others absorbs them", drawSlot(lane, 1, { start: 15, end: 45 }), "10-50"],
  ["a moved slot keeps its length", moveSlot(lane, first, 13, FRAMES), "13-23 40-50"],
  ["a moved slot stops at its neighbour", moveSlot(lane, first, 70, FRAMES), "30-40 40-50"],
  ["a moved slot stops at the video's end", moveSlot(lane, second, 99, FRAMES), "10-20 90-100"],
  ["trimming stops at the neighbour", trimSlot(lane, second, "start", 0, FRAMES), "10-20 20-50"],
  ["trimming leaves at least a frame", trimSlot(lane, first, "end", 3, FRAMES), "10-11 40-50"],
  ["deleting leaves the others", deleteSlot(first), "40-50"],
])("%s", (_, change, expected) => {
  expect(shown(apply(lane, change))).toBe(expected);
});

test("drawing inside a slot changes nothing", () => {
  expect(isEmpty(drawSlot(lane, 1, { start: 12, end: 15 }))).toBe(true);
});

test("a change does not fit once its slot has moved, or its place is taken", () => {
  const change = moveSlot(lane, first, 25, FRAMES);
  expect(fits([{ ...first, end: 21 }], change)).toBe(false);
  expect(fits([first, { ...second, start: 30 }], change)).toBe(false);
  expect(fits([first, { ...second, start: 30, character: 2 }], change)).toBe(true);
});

test("any edits keep slots apart and inside the video, and each can be undone", () => {
  const step = fc.record({
    kind: fc.constantFrom("draw", "move", "start", "end", "delete"),
    character: fc.constantFrom(1, 2),
    pick: fc.nat(),
    to: fc.integer({ min: -20, max: FRAMES + 20 }),
  });
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40, size: "max" }), (steps) => {
      let slots: Slot[] = [];
      for (const { kind, character, pick, to } of steps) {
        const own = laneOf(slots, character);
        const slot = own[pick % own.length];
        const start = Math.abs(to) % FRAMES;
        let change: Change;
        if (!slot || kind === "draw")
          change = drawSlot(own, character, { start, end: Math.min(FRAMES, start + 1 + (pick % 15)) });
        else if (kind === "move") change = moveSlot(own, slot, to, FRAMES);
        else if (kind === "delete") change = deleteSlot(slot);
        else change = trimSlot(own, slot, kind, to, FRAMES);

        expect(fits(slots, change)).toBe(true);
        const next = apply(slots, change);
        const edges = [0, ...laneOf(next, character).flatMap((each) => [each.start, each.end]), FRAMES];
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
        expect(next.every((each) => each.start < each.end)).toBe(true);
        expect(isEmpty(difference(slots, apply(next, invert(change))))).toBe(true);
        slots = next;
      }
    }),
    { seed: 1 },
  );
});
