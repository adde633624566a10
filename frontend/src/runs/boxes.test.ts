import { expect, test } from "vitest";
import { sightingsAt } from "./boxes";

const track = {
  id: 1,
  character: 7,
  samples: [
    { frame: 4, face: [0, 0, 0.25, 0.25], body: [0, 0, 0.5, 1] },
    { frame: 8, face: [0.5, 0, 0.75, 0.25], body: null },
  ],
};

test("a box moves evenly from one sample to the next", () => {
  const lefts = [4, 5, 6, 7, 8].map((frame) => sightingsAt([track], frame)[0]?.face?.[0]);
  expect(lefts).toEqual([0, 0.125, 0.25, 0.375, 0.5]);
});

test("a box that the next sample lacks ends halfway there", () => {
  const bodies = [5, 6].map((frame) => sightingsAt([track], frame)[0]?.body);
  expect(bodies).toEqual([[0, 0, 0.5, 1], null]);
});

test("nobody is drawn before or after their track", () => {
  expect([3, 9].flatMap((frame) => sightingsAt([track], frame))).toEqual([]);
});
