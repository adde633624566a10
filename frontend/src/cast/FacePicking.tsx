import { useStore } from "zustand";
import { may } from "../team/roles";
import { useWorkspace } from "../workspace/workspace";
import { addFaceFromFrame } from "./api";
import { type Box, BoxPicker } from "./BoxPicker";
import { useChosen } from "./state";

/** Lies over the picture. While that is paused, a click or a drawn box gives the chosen character a face. */
export function FacePicking() {
  const { project, video, cast, player } = useWorkspace();
  const frame = useStore(player.store, ({ shown, playing }) => (playing ? null : shown));
  const character = useChosen(cast);
  if (!character || frame === null || !may(project, "annotator")) return null;

  const pick = (region: Box) => addFaceFromFrame(character, video.id, frame, region);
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
