import { addFaceFromFrame } from "../cast/api";
import { NEW_CHARACTER_FIELD } from "../cast/CastPanel";
import { choose, chosenIn } from "../cast/state";
import type { Workspace } from "../workspace/workspace";
import type { Action } from "./action";

function chooseNeighbour({ cast }: Workspace, by: number): void {
  const chosen = chosenIn(cast);
  const neighbour = chosen && cast.at((cast.indexOf(chosen) + by) % cast.length);
  if (neighbour) choose(neighbour.id);
}

export const casting = {
  newCharacter: {
    label: "Add a character",
    keys: ["N"],
    run: () => document.getElementById(NEW_CHARACTER_FIELD)?.focus(),
  },
  chooseCharacter: {
    label: "Choose a character",
    keys: ["1", "2", "3", "4", "5", "6", "7", "8", "9"],
    run: ({ cast }, key) => {
      const character = cast[Number(key) - 1];
      if (character) choose(character.id);
    },
  },
  nextCharacter: { label: "Next character", keys: ["C"], run: (workspace) => chooseNeighbour(workspace, 1) },
  previousCharacter: {
    label: "Previous character",
    keys: ["Shift+C"],
    run: (workspace) => chooseNeighbour(workspace, -1),
  },
  takeFace: {
    label: "Take their face from this frame",
    keys: ["F"],
    run: ({ cast, video, player }) => {
      const character = chosenIn(cast);
      player.pause();
      if (character) addFaceFromFrame(character, video.id, player.frame, [0, 0, video.width, video.height]);
    },
  },
} satisfies Record<string, Action>;
