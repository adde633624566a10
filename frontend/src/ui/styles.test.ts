import { expect, test } from "vitest";

const SHEETS = import.meta.glob<string>("../**/*.css", { query: "?raw", import: "default", eager: true });

// A page's style sheet stays once it has loaded, and would restyle another page's class of the same name.
test("no class is defined in two style sheets", () => {
  const classes = Object.values(SHEETS).flatMap((sheet) => [
    ...new Set(sheet.match(/^\.[\w-]+(?=,$| \{)/gm)),
  ]);
  expect(classes).toContain(".button");
  expect(classes.filter((name, index) => classes.indexOf(name) !== index)).toEqual([]);
});
