import { expect, test } from "vitest";
import { planImport } from "./plan";

const CAST = [
  { id: 7, name: "Ada" },
  { id: 9, name: "Zoë" },
];
const files = (...names: string[]) => names.map((name) => new File([], name));
const proposal = async (chosen: File[]) =>
  (await planImport(chosen, CAST)).tables.map(({ file, character }) => [file.name, character]);

test("tables go to the cast in order, and the rest to new characters", async () => {
  expect(await proposal(files("10.csv", "1.CSV", "0.csv", "~$0.csv", "film.mp4"))).toEqual([
    ["0.csv", 7],
    ["1.CSV", 9],
    ["10.csv", null],
  ]);
});

test("names outrank the order, whatever their letter case or byte-order mark", async () => {
  const names = new File(['\uFEFF{"0": "ZOË", "1": "Newcomer"}'], "characters.json");
  expect(await proposal([...files("0.csv", "1.csv"), names])).toEqual([
    ["0.csv", 9],
    ["1.csv", null],
  ]);
});

test.each([
  [["film.mp4"], "No slot tables"],
  [["film-truth.zip"], "Unzip it"],
  [["0.csv", "ada.csv"], "ada.csv isn't named by a character's number"],
  [["0.csv", "0.csv"], "more than one 0.csv"],
  [["0.csv", "characters.json"], "characters.json is not valid JSON"],
])("%j is refused with its cause", async (names, message) => {
  await expect(proposal(files(...names))).rejects.toThrow(message);
});
