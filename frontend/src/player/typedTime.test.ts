import { expect, test } from "vitest";
import { FrameClock } from "./clock";
import { typedEdge } from "./typedTime";

const clock = new FrameClock(Float64Array.from({ length: 40_001 }, (_, edge) => edge / 10));

test.each([
  ["1:02.5", 625],
  [" 62,5 ", 625],
  ["62.5s", 625],
  ["00:01:02,500", 625],
  ["1:00:02", 36_020],
  ["６２．５", 625],
  ["f625", 625],
  ["625 F", 625],
  ["4000.04", 40_000],
])("%s is edge %i", (typed, edge) => {
  expect(typedEdge(typed, clock)).toBe(edge);
});

test("a frame typed as an end is included", () => {
  expect(typedEdge("f29", clock, "end")).toBe(30);
});

test.each([
  ["", "not a time"],
  ["-1", "not a time"],
  ["1:75", "not a time"],
  ["00:01:02:12", "not a time"],
  ["2:00:00", "past the end"],
  ["f40000", "last frame is 39999"],
])("%s is refused", (typed, cause) => {
  expect(() => typedEdge(typed, clock)).toThrow(cause);
});
