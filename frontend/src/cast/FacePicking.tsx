import { useStore } from "zustand";
import { may } from "../team/roles";
import { useWorkspace } from "../workspace/workspace";
import { addFaceFromFrame } from "./api";
import { type Box, BoxPicker } from "./BoxPicker";
import { useChosen } from "./state";

/** Lies over the picture. While that is paused, a click or a drawn box gives the chosen character a face. */
export function FacePicking() {
  const { project, video, cast, player } = useWorkspace();
  const playing = useStore(player.store, (state) => state.playing);
  const character = useChosen(cast);
  if (!character || playing || !may(project, "annotator")) return null;

  const pick = (region: Box) =>
    addFaceFromFrame(character, video.id, player.store.getState().shown ?? 0, region);
  return (
    <>
      <BoxPicker
        width={video.width}
        height={video.height}
        label="Paused frame"
        onDraw={pick}
        onClick={pick}
      />
      <p className="stage-hint ellipsis">
        Click or draw around a face to add it to <b>{character.name}</b>
      </p>
    </>
  );
}
