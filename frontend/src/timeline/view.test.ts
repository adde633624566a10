import { expect, test } from "vitest";
import { FrameClock } from "../player/clock";
import { pan, reveal, Scale, ticks, zoom } from "./view";

const FRAMES = 1000;
const clock = new FrameClock(Float64Array.from({ length: FRAMES + 1 }, (_, edge) => edge / 25));
const view = { start: 100, end: 300 };

test.each([
  ["zooming keeps the anchor in place", zoom(view, 2, 150, FRAMES), 125, 225],
  ["zooming out stops at the whole video", zoom(view, 0.01, 150, FRAMES), 0, 1000],
  ["zooming in stops at twenty frames", zoom(view, 1000, 100, FRAMES), 100, 120],
  ["panning stops at the end", pan(view, 5000, FRAMES), 800, 1000],
  ["a frame in sight moves nothing", reveal(view, 299, FRAMES), 100, 300],
  ["a frame out of sight turns the page", reveal(view, 300, FRAMES), 280, 480],
])("%s", (_, changed, start, end) => {
  expect(changed).toEqual({ start, end });
});

test("the ruler shows round times, and frame numbers when zoomed in", () => {
  const labels = (start: number, end: number) =>
    ticks(new Scale({ start, end }, 400), clock).map(({ frame, label }) => `${label}@${frame}`);
  expect(labels(0, 1000)).toEqual(["0:00@0", "0:10@250", "0:20@500", "0:30@750"]);
  expect(labels(100, 120)).toEqual(["f 100@100", "f 105@105", "f 110@110", "f 115@115"]);
});
