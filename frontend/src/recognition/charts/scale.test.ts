import { expect, test } from "vitest";
import { nearest, ticksTo } from "./scale";

test.each([
  [0.7, 4, 0, [0, 0.2, 0.4, 0.6, 0.8]],
  [0.6, 3, 0, [0, 0.2, 0.4, 0.6]],
  [0, 2, 0, [0, 0.5, 1]],
  [2, 8, 1, [0, 1, 2]],
])("ticks reach %d in round steps", (most, steps, least, ticks) => {
  expect(ticksTo(most, steps, least)).toEqual(ticks);
});

test("an arrow key prefers a point straight ahead to a nearer one off to the side", () => {
  const here = { x: 0, y: 0 };
  const points = [here, { x: 1, y: 4 }, { x: 9, y: 0 }];
  expect(nearest(points, here, { x: 1, y: 0 })).toBe(2);
  expect(nearest(points, here, { x: -1, y: 0 })).toBeUndefined();
  expect(nearest(points, { x: 2, y: 3 })).toBe(1);
});
