import { expect, test } from "vitest";
import { dragged, hitTest } from "./gestures";
import { Scale } from "./view";

const FRAMES = 100;
const scale = new Scale({ start: 0, end: FRAMES }, 1000);
const lane = [{ id: "a", character: 1, start: 20, end: 40 }];

test.each([
  ["from an empty stretch draws", 500, 604, [50, 60], 59],
  ["backwards draws too", 600, 500, [50, 60], 50],
  ["past the end stops there", 900, 1500, [90, 100], 99],
  ["less than a frame draws one frame", 500, 504, [50, 51], 50],
  ["a slot's body moves it", 300, 350, [25, 45], 25],
  ["a slot's start trims it", 203, 103, [10, 40], 10],
  ["from just outside its end trims it too", 404, 454, [20, 45], 44],
])("dragging %s", (_, fromX, toX, span, frameShown) => {
  const drag = { character: 1, lane, hit: hitTest(lane, scale, fromX), from: scale.positionAt(fromX) };
  const [{ after }, frame] = dragged(drag, scale.positionAt(toX), FRAMES);
  expect([after.map(({ start, end }) => [start, end]), frame]).toEqual([[span], frameShown]);
});
