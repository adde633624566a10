import "./timeline.css";
import { type RefObject, useEffect, useMemo, useRef } from "react";
import { useStore } from "zustand";
import type { Score, TimelineSlot } from "../api/types";
import { useChosen } from "../cast/state";
import { byCharacter } from "../editing/slots";
import { iouOf } from "../runs/describe";
import { useWorkspace } from "../workspace/workspace";
import { useWidth } from "./canvas";
import { CharacterRow } from "./CharacterRow";
import { Ruler } from "./Ruler";
import { Scrollbar } from "./Scrollbar";
import { pan, reveal, Scale, zoom } from "./view";

const WHEEL_PIXELS_PER_DOUBLING = 200;

export function Timeline({ predicted, score }: { predicted?: TimelineSlot[]; score?: Score }) {
  const { cast, editor, player, store } = useWorkspace();
  const chosen = useChosen(cast);
  const slots = useStore(editor.store, (state) => state.slots);
  const truth = useMemo(() => byCharacter(slots), [slots]);
  const prediction = useMemo(() => predicted && byCharacter(predicted), [predicted]);

  const root = useRef<HTMLDivElement>(null);
  const track = useRef<HTMLDivElement>(null);
  const scale = new Scale(
    useStore(store, (state) => state.view),
    useWidth(track),
  );
  useWheel(root, track);

  useEffect(
    () =>
      player.store.subscribe(({ frame }, before) => {
        // Turning the page under a drag would run away with it.
        if (frame === before.frame || root.current?.matches(":active")) return;
        store.setState(({ view }) => ({ view: reveal(view, frame, player.clock.frames) }));
      }),
    [player, store],
  );

  return (
    <div className="timeline" ref={root}>
      <div className="timeline-rows">
        <div className="timeline-row timeline-head">
          <div className="row-head legend">
            {prediction && <span className="hatched">Predicted</span>}
            <span>Ground truth</span>
          </div>
          <div ref={track}>
            <Ruler scale={scale} />
          </div>
        </div>
        {cast.map((character) => (
          <CharacterRow
            key={character.id}
            character={character}
            chosen={character === chosen}
            scale={scale}
            truth={truth.get(character.id) ?? []}
            predicted={prediction && (prediction.get(character.id) ?? [])}
            iou={iouOf(score, character.id)}
          />
        ))}
        {!cast.length && (
          <p className="hint">Each character gets a lane here. Add one, or import a time_slot folder.</p>
        )}
      </div>
      <Playhead scale={scale} />
      <Scrollbar width={scale.width} />
    </div>
  );
}

function Playhead({ scale }: { scale: Scale }) {
  const frame = useStore(useWorkspace().player.store, (state) => state.frame);
  return (
    <div className="playhead-track" style={{ width: scale.width }}>
      <div className="playhead" style={{ translate: scale.xOf(frame), width: scale.pixelsPerFrame }} />
    </div>
  );
}

/** A plain turn of the wheel over the lanes is left to scroll them. */
function useWheel(root: RefObject<HTMLElement | null>, track: RefObject<HTMLElement | null>): void {
  const { store, player } = useWorkspace();
  useEffect(() => {
    const element = root.current;
    const onWheel = (event: WheelEvent) => {
      if (!track.current) return;
      const { left, width } = track.current.getBoundingClientRect();
      const { view } = store.getState();
      const { frames } = player.clock;
      const scale = new Scale(view, width);
      const sideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
      if (sideways || event.shiftKey) {
        store.setState({
          view: pan(view, (sideways ? event.deltaX : event.deltaY) / scale.pixelsPerFrame, frames),
        });
      } else if (event.ctrlKey || event.metaKey || track.current.contains(event.target as Node)) {
        const factor = 2 ** (-event.deltaY / WHEEL_PIXELS_PER_DOUBLING);
        store.setState({ view: zoom(view, factor, scale.positionAt(event.clientX - left), frames) });
      } else return;
      event.preventDefault();
    };
    // React's own wheel listeners are passive, and could not stop the page from zooming.
    element?.addEventListener("wheel", onWheel, { passive: false });
    return () => element?.removeEventListener("wheel", onWheel);
  }, [root, track, store, player]);
}
