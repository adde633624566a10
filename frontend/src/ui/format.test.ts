import { expect, test } from "vitest";
import { roughly, timecode } from "./format";

test.each([
  [0, "0:00.00"],
  [62.5, "1:02.50"],
  [59.999, "1:00.00"],
  [3602.04, "1:00:02.04"],
])("%f s is shown as %s", (seconds, shown) => {
  expect(timecode(seconds)).toBe(shown);
});

test.each([
  [0.2, "1 s"],
  [59.7, "1 min"],
  [3599, "1 h 0 min"],
])("%f s is roughly %s", (seconds, shown) => {
  expect(roughly(seconds)).toBe(shown);
});
