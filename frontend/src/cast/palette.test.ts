import { expect, test } from "vitest";
import { colourOf } from "./palette";

test("thirty characters have thirty colours", () => {
  expect(new Set(Array.from({ length: 30 }, (_, colour) => colourOf({ colour }))).size).toBe(30);
});
