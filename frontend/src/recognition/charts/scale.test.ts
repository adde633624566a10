import { expect, test } from "vitest";
import { nearest, ticksOver } from "./scale";

test.each([
  [0, 0.7, 4, 0, [0, 0.2, 0.4, 0.6, 0.8]],
  [0, 0.6, 3, 0, [0, 0.2, 0.4, 0.6]],
  [0.83, 1, 4, 0, [0.8, 0.85, 0.9, 0.95, 1]],
  [0, 0, 2, 0, [0, 0.5, 1]],
  [11, 13, 8, 1, [11, 12, 13]],
])("ticks cover %d to %d in round steps", (low, high, steps, least, ticks) => {
  expect(ticksOver([low, high], steps, least)).toEqual(ticks);
});

test("an arrow key prefers a point straight ahead to a nearer one off to the side", () => {
  const here = { x: 0, y: 0 };
  const points = [here, { x: 1, y: 4 }, { x: 9, y: 0 }];
  expect(nearest(points, here, { x: 1, y: 0 })).toBe(2);
  expect(nearest(points, here, { x: -1, y: 0 })).toBeUndefined();
  expect(nearest(points, { x: 2, y: 3 })).toBe(1);
});
