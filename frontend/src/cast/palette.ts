import type { CSSProperties } from "react";
import type { Character } from "../api/types";

/**
 * The first eight are Okabe and Ito's colour-blind-safe set, with grey for black. Each later one shows in
 * both themes, and is the furthest in OKLab from all before it, to normal and colour-blind eyes together.
 */
const PALETTE = {
  Orange: "#e69f00",
  "Sky blue": "#56b4e9",
  Green: "#009e73",
  Pink: "#cc79a7",
  Yellow: "#f0e442",
  Blue: "#0072b2",
  Vermilion: "#d55e00",
  Grey: "#999999",
  Plum: "#990066",
  Moss: "#445500",
  Aqua: "#00eebb",
  Indigo: "#5533cc",
  Taupe: "#776666",
  Amethyst: "#aa55dd",
  Lavender: "#ccccff",
  Crimson: "#bb3344",
  Sage: "#88bb77",
  Periwinkle: "#8888ff",
  Purple: "#8811aa",
  Peach: "#ffbb99",
  "Hot pink": "#ff66cc",
  Lime: "#88dd55",
  Magenta: "#bb4499",
  Olive: "#888844",
  "Dusty rose": "#ccaabb",
  Grape: "#664488",
  Petrol: "#115566",
  Orchid: "#ee88ff",
  Brown: "#995500",
  Cobalt: "#4477ff",
  Forest: "#117744",
  Coral: "#ee6666",
};
const COLOURS = Object.values(PALETTE);

export const COLOUR_NAMES = Object.keys(PALETTE);

export function colourOf(character: Pick<Character, "colour">): string {
  return COLOURS[character.colour % COLOURS.length] ?? PALETTE.Grey;
}

/** Sets `--character` for an element's styles. */
export function tinted(character: Pick<Character, "colour">): CSSProperties {
  return { "--character": colourOf(character) } as CSSProperties;
}
