import { createContext, use } from "react";
import type { Character, Run } from "../api/types";
import { colourOf } from "../cast/palette";
import type { FrameClock } from "../player/clock";
import type { ReadyVideo } from "../videos/api";
import { setParameter, useParameter } from "../workspace/address";
import type { FaceView, Measures, Recognition, ViewMeasures } from "./types";

/** Whose a face is, and how that is drawn. */
export interface Owner {
  id: number | "stranger" | "unsure";
  name: string;
  colour: string;
  /** A path round the origin. */
  shape: string;
}

export interface StudiedFace {
  row: number;
  frame: number;
  box: number[];
  suggested: Owner;
  nearest: Owner;
  confirmed: Owner | undefined;
  /** As confirmed, or else as suggested. */
  owner: Owner;
}

export interface Phase extends FaceView, ViewMeasures {
  title: string;
}

/** A finished run's faces, and all that is known of them. */
interface Study {
  video: ReadyVideo;
  clock: FrameClock;
  run: Run;
  sheet: Recognition["sheet"];
  /** The project's characters, and "stranger": whatever a face can be confirmed as. */
  owners: Owner[];
  /** The characters that the run looked for, each with its place in a point's distances. */
  sought: { owner: Owner; column: number }[];
  faces: StudiedFace[];
  /** Before training and, if there was any, after. */
  phases: Phase[];
  measures: Measures;
}

// Seven, against the palette's 32, so that characters who share a colour differ in shape.
const SHAPES = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "M0-5L5 4H-5Z",
  "M-3.5-3.5h7v7h-7Z",
  "M0-5L5 0L0 5L-5 0Z",
  "M0 5L5-4H-5Z",
  "M-1.5-5h3v3.5H5v3H1.5V5h-3V1.5H-5v-3h3.5Z",
  "M0-6L1.6-2L5.7-1.9L2.5 .8L3.5 4.9L0 2.6L-3.5 4.9L-2.5 .8L-5.7-1.9L-1.6-2Z",
];
export const STRANGER: Owner = {
  id: "stranger",
  name: "Stranger",
  colour: "none",
  shape: "M-3-3L3 3M3-3L-3 3",
};
export const UNSURE: Owner = {
  id: "unsure",
  name: "Unsure",
  colour: "none",
  shape: "M-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
};

function ownerOf(character: Character): Owner {
  const { id, name, colour } = character;
  return { id, name, colour: colourOf(character), shape: SHAPES[colour % SHAPES.length] ?? "" };
}

export function studyOf(cast: Character[], recognition: Recognition, measures: Measures) {
  const { characters, before, after, sheet } = recognition;
  const owners = [...cast.map(ownerOf), STRANGER];
  // Someone who has been deleted since is a stranger.
  const find = (id: number | null | undefined) => owners.find((owner) => owner.id === id) ?? STRANGER;
  const confirmations = new Map(measures.confirmed.map(({ face, character }) => [face, find(character)]));
  const faces = recognition.faces.map((place, row): StudiedFace => {
    const { unsure, character, distances = [] } = (after ?? before).points[row] ?? {};
    const suggested = unsure ? UNSURE : find(character);
    const nearest = find(characters[distances.indexOf(Math.min(...distances))]);
    const confirmed = confirmations.get(row);
    return { row, ...place, suggested, nearest, confirmed, owner: confirmed ?? suggested };
  });
  const phases: Phase[] = [
    { title: after ? "Before training" : "Without fine-tuning", ...before, ...measures.before },
  ];
  if (after && measures.after) phases.push({ title: "After training", ...after, ...measures.after });
  const sought = characters
    .map((id, column) => ({ owner: find(id), column }))
    .filter(({ owner }) => owner !== STRANGER);
  return { sheet, owners, sought, faces, phases, measures };
}

export const StudyContext = createContext<Study | null>(null);

export function useStudy(): Study {
  const study = use(StudyContext);
  if (!study) throw new Error("No run is open.");
  return study;
}

export function useSelectedFace(): StudiedFace | undefined {
  const row = useParameter("face");
  return useStudy().faces[row === null ? -1 : Number(row)];
}

export function selectFace(row: number): void {
  setParameter("face", row);
}
