import { expect, test } from "vitest";
import { outside, within } from "./spans";

const spans = (...edges: [number, number][]) => edges.map(([start, end]) => ({ start, end }));

test("a lane splits into what another covers and what it does not", () => {
  const [lane, other] = [spans([0, 10], [20, 30]), spans([0, 2], [4, 6], [6, 22], [40, 50])];
  expect(within(lane, other)).toEqual(spans([0, 2], [4, 6], [6, 10], [20, 22]));
  expect(outside(lane, other)).toEqual(spans([2, 4], [22, 30]));
  expect(outside(lane, [])).toEqual(lane);
});
