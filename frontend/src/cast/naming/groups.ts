import type { Appearance, Group } from "../types";

const BRIEF_SECONDS = 3;

export const keptFaces = (group: Group) => group.faces.filter(({ dropped }) => !dropped);

export const awaitsName = (group: Group) => group.character === null && !group.ignored;

/** One short shot, as it was proposed. What the user has split off stays in sight. */
function isBrief(group: Group): boolean {
  const lone = group.faces.length === 1 && group.faces[0]?.origin === group.id;
  return lone && group.seconds < BRIEF_SECONDS && awaitsName(group) && group.suggestion === null;
}

/** Passers-by are set aside, unless there is nobody else. */
export function sections(groups: Group[]): Record<"main" | "brief" | "ignored", Group[]> {
  const shown = groups.filter(({ ignored }) => !ignored);
  const brief = shown.every(isBrief) ? [] : shown.filter(isBrief);
  return {
    main: shown.filter((group) => !brief.includes(group)),
    brief,
    ignored: groups.filter(({ ignored }) => ignored),
  };
}

/** The faces that came here by a merge, by the emptied group that they came from. */
export function mergedParts(group: Group, groups: Group[]): Map<number, Appearance[]> {
  const parts = new Map<number, Appearance[]>();
  const listed = new Set(groups.map(({ id }) => id));
  for (const face of group.faces) {
    if (!listed.has(face.origin)) parts.set(face.origin, [...(parts.get(face.origin) ?? []), face]);
  }
  return parts;
}
