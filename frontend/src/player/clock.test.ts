import fc from "fast-check";
import { expect, test } from "vitest";
import { FrameClock } from "./clock";

// Frame 2 lasts three times as long as the others, as after two dropped frames.
const clock = new FrameClock(Float64Array.of(0, 0.1, 0.2, 0.5, 0.6));

test.each([
  [-1, 0, 0],
  [0.1, 1, 1],
  [0.199, 1, 2],
  [0.34, 2, 2],
  [0.36, 2, 3],
  [0.6, 3, 4],
  [99, 3, 4],
])("%f s is in frame %i and nearest to edge %i", (seconds, frame, edge) => {
  expect([clock.frameAt(seconds), clock.nearestEdge(seconds)]).toEqual([frame, edge]);
});

test("at any rate, a frame's middle is in that frame and its start survives a millisecond's error", () => {
  const lengths = fc.array(fc.double({ min: 1 / 240, max: 2, noNaN: true }), { minLength: 1 });
  fc.assert(
    fc.property(lengths, fc.constantFrom(-0.001, 0.001), (seconds, error) => {
      let time = 0;
      const uneven = new FrameClock(Float64Array.of(0, ...seconds.map((length) => (time += length))));
      for (const frame of seconds.keys()) {
        expect(uneven.frameAt(uneven.middleOf(frame))).toBe(frame);
        expect(uneven.nearestEdge(uneven.timeOf(frame) + error)).toBe(frame);
      }
    }),
    { seed: 1 },
  );
});
