import "./player.css";
import { useStore } from "zustand";
import { FacePicking } from "../cast/FacePicking";
import { tinted } from "../cast/palette";
import { useChosen } from "../cast/state";
import { RunBoxes } from "../runs/RunBoxes";
import { useWorkspace } from "../workspace/workspace";
import { OnScreen } from "./OnScreen";
import { Picture } from "./Picture";

/** The picture, and what lies over it. */
export function Stage() {
  const { video, cast, player, store } = useWorkspace();
  const shotByShot = useStore(store, (state) => state.shotByShot);
  const character = useChosen(cast);

  return (
    <section className="stage" aria-label="Player" style={character && tinted(character)}>
      <Picture video={video} player={player} onClick={() => player.togglePlaying()}>
        <RunBoxes />
        {!shotByShot && <FacePicking />}
        {!shotByShot && <OnScreen />}
      </Picture>
    </section>
  );
}
