import type { CSSProperties } from "react";
import type { Character } from "../api/types";

/** Okabe and Ito's colour-blind-safe set, with grey for black so that it shows in both themes. */
const PALETTE = [
  "#e69f00",
  "#56b4e9",
  "#009e73",
  "#cc79a7",
  "#f0e442",
  "#0072b2",
  "#d55e00",
  "#999999",
] as const;

export const COLOUR_NAMES = ["Orange", "Sky blue", "Green", "Pink", "Yellow", "Blue", "Vermilion", "Grey"];

export function colourOf(character: Pick<Character, "colour">): string {
  return PALETTE[character.colour % PALETTE.length] ?? PALETTE[0];
}

/** Sets `--character` for an element's styles. */
export function tinted(character: Pick<Character, "colour">): CSSProperties {
  return { "--character": colourOf(character) } as CSSProperties;
}
