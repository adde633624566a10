import type { Character } from "../api/types";
import { addFaceFromFrame } from "../cast/api";
import { NEW_CHARACTER_FIELD } from "../cast/CastPanel";
import { choose, chosenIn, openNaming } from "../cast/state";
import { tick } from "../shots/ticking";
import { toggleLive } from "../workspace/liveMarking";
import type { Workspace } from "../workspace/workspace";
import type { Action } from "./action";

function chooseNeighbour({ cast }: Workspace, by: number): void {
  const chosen = chosenIn(cast);
  const neighbour = chosen && cast.at((cast.indexOf(chosen) + by) % cast.length);
  if (neighbour) choose(neighbour.id);
}

/** What a character's key does. Those who have none are pressed in their lane's heading. */
export function pressCharacter(workspace: Workspace, character: Character): void {
  const { shotByShot, live } = workspace.store.getState();
  choose(character.id);
  if (workspace.editor.store.getState().locked) return;
  if (shotByShot) tick(workspace, character);
  else if (workspace.player.store.getState().playing || live.has(character.id))
    toggleLive(workspace, character);
}

export const casting = {
  name: { label: "Name the cast", keys: ["Shift+N"], needs: "annotator", run: () => openNaming() },
  newCharacter: {
    label: "Add a character",
    keys: ["N"],
    needs: "annotator",
    run: () => document.getElementById(NEW_CHARACTER_FIELD)?.focus(),
  },
  character: {
    label: "Choose, mark live, or tick",
    keys: [],
    moreKeys: ({ cast }) => cast.flatMap(({ key }) => key || []),
    run: (workspace, key) => {
      const character = workspace.cast.find((each) => each.key === key);
      if (character) pressCharacter(workspace, character);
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
    needs: "annotator",
    run: ({ cast, video, player }) => {
      const character = chosenIn(cast);
      player.pause();
      if (character) addFaceFromFrame(character, video.id, player.frame, [0, 0, video.width, video.height]);
    },
  },
} satisfies Record<string, Action>;
