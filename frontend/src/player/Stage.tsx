import "./player.css";
import { useEffect, useRef } from "react";
import { useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { FacePicking } from "../cast/FacePicking";
import { tinted } from "../cast/palette";
import { useChosen } from "../cast/state";
import { RunBoxes } from "../runs/RunBoxes";
import { Problem, Spinner } from "../ui/status";
import { useWorkspace } from "../workspace/workspace";
import { OnScreen } from "./OnScreen";

/** The picture, and what lies over it. */
export function Stage() {
  const { video, cast, player, store } = useWorkspace();
  const { shown, muted, failed } = useStore(
    player.store,
    useShallow(({ shown, muted, failed }) => ({ shown, muted, failed })),
  );
  const shotByShot = useStore(store, (state) => state.shotByShot);
  const character = useChosen(cast);
  const element = useRef<HTMLVideoElement>(null);
  useEffect(() => (element.current ? player.attach(element.current) : undefined), [player]);

  return (
    <section className="stage" aria-label="Player" style={character && tinted(character)}>
      <video
        ref={element}
        src={video.proxy_url}
        preload="auto"
        playsInline
        muted={muted}
        data-frame={shown}
        onClick={() => player.togglePlaying()}
      />
      {failed ? (
        <div className="stage-message">
          <Problem>
            The video stopped loading. Check your connection, and that this browser plays H.264.
          </Problem>
          <button className="button" onClick={() => player.reload()}>
            Try again
          </button>
        </div>
      ) : shown === null ? (
        <div className="stage-message" role="status" aria-label="Loading the video">
          <Spinner />
        </div>
      ) : (
        <>
          <RunBoxes />
          {!shotByShot && <FacePicking />}
          {!shotByShot && <OnScreen />}
        </>
      )}
    </section>
  );
}
