import type { Character, Face } from "../api/types";

/** What is doubtful about a face that can be used. `cast` is the project's. */
export function flagsOf(face: Face, cast: Character[]): { label: string; advice: string }[] {
  const other = cast.find(({ id }) => id === face.looks_like);
  return [
    other && {
      label: `Looks more like ${other.name}`,
      advice: "If it is them, remove this picture. If the two are one person, merge the characters.",
    },
    face.tiny && { label: "This face is tiny", advice: "A larger picture would be recognised better." },
  ].filter((flag) => !!flag);
}
