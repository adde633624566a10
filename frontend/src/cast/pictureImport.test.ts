import { expect, test } from "vitest";
import { namesCharacters } from "./pictureImport";

const dropped = (paths: string) =>
  paths.split(" ").map((path) => {
    const file = new File([], path.replace(/.*\//, ""), { type: path.endsWith(".png") ? "image/png" : "" });
    return Object.assign(file, { relativePath: path });
  });

test.each([
  ["./a.png ./b.png", false, false],
  ["./20240101_1.png ./20240102_1.png", false, false],
  ["./0_a.png ./1_a.png", true, false],
  ["/Ada/a.png /Ada/notes.txt", true, false],
  ["/face/0_a.png /face/1_a.png", true, true],
  ["/cast/Ada/a.png /cast/Ben/a.png", true, true],
  ["./cast.ZIP", true, true],
])("%s is an import on the panel: %s, and on a character: %s", (paths, onPanel, onCharacter) => {
  expect(namesCharacters(dropped(paths), false)).toBe(onPanel);
  expect(namesCharacters(dropped(paths), true)).toBe(onCharacter);
});
