import "./player.css";
import { useEffect, useRef } from "react";
import { useStore } from "zustand";
import { addFaceFromFrame } from "../cast/api";
import { type Box, BoxPicker } from "../cast/BoxPicker";
import { tinted } from "../cast/palette";
import { useChosen } from "../cast/state";
import { Problem, Spinner } from "../ui/status";
import { useWorkspace } from "../workspace/workspace";

/** The picture. While it is paused, a click or a drawn box gives the chosen character a face. */
export function Stage() {
  const { video, cast, player } = useWorkspace();
  const { shown, playing, muted, failed } = useStore(player.store);
  const character = useChosen(cast);
  const element = useRef<HTMLVideoElement>(null);
  useEffect(() => (element.current ? player.attach(element.current) : undefined), [player]);

  const pick = (region: Box) => {
    if (character && shown !== null) addFaceFromFrame(character, video.id, shown, region);
  };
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
        character &&
        !playing && (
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
        )
      )}
    </section>
  );
}
