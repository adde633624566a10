import { expect, test } from "vitest";
import { cutAt, toLanes } from "../editing/lanes";
import { snap } from "../editing/snapping";
import { dragged, hitTest } from "./gestures";
import { Scale } from "./view";

const frames = 1000;
const scale = new Scale({ start: 0, end: frames }, 1000);
const slot = { id: "a", lane: 1, start: 200, end: 400 };
const lanes = toLanes([slot, { id: "b", lane: 2, start: 700, end: 803 }, cutAt(800)]);

test.each([
  ["from an empty stretch draws", 500, 600, [500, 600], 599],
  ["backwards draws too", 600, 500, [500, 600], 500],
  ["past the end stops there", 900, 1500, [900, 1000], 999],
  ["less than a frame draws one frame", 500, 500.4, [500, 501], 500],
  ["a slot's body moves it", 300, 350, [250, 450], 250],
  ["a slot's start trims it", 203, 103, [100, 400], 100],
  ["from just outside its end trims it too", 404, 454, [200, 450], 449],
  ["a little is not pulled back by the slot itself", 399, 402, [200, 403], 402],
  ["near the playhead snaps to it", 203, 57, [50, 400], 50],
  ["near another lane's slot snaps to it", 300, 596, [500, 700], 500],
  ["near a cut snaps to it before all else", 600, 804, [600, 800], 799],
])("dragging %s", (_, from, to, span, frameShown) => {
  const hit = hitTest([slot], scale, from);
  const items = hit ? [slot] : [];
  const magnets = { lanes, frames, playhead: 50, dragged: new Set(items), reach: 7 };
  const { change, shown } = dragged({
    lanes,
    frames,
    lane: 1,
    hit,
    items,
    from,
    to,
    snap: (at) => snap(magnets, at),
  });
  expect([change.after.map(({ start, end }) => [start, end]), shown]).toEqual([[span], frameShown]);
});
