import "./timeline.css";
import { useEffect, useRef, useState } from "react";
import type { Character } from "../api/types";
import { clamp } from "../player/clock";
import { Position } from "../player/Transport";
import { CommentRow } from "../team/CommentRow";
import { useWorkspace } from "../workspace/workspace";
import { CharacterRow, type RowExtras } from "./CharacterRow";
import { MarkRows } from "./MarkRows";
import { Overview } from "./Overview";
import { Painter, PainterContext, type Painting, usePainter } from "./painter";
import { Ruler } from "./Ruler";
import { useWheel } from "./useWheel";
import { reveal } from "./view";

interface Props {
  /** What the timeline being edited is called, such as "Ground truth". */
  title: string;
  extras: (character: Character) => RowExtras;
}

/** The lanes of the workspace's editor, whichever timeline that edits. */
export function Timeline({ title, extras }: Props) {
  const { cast, editor, player, store } = useWorkspace();
  const [painter] = useState(() => new Painter({ editor, player, store }));
  const root = useRef<HTMLDivElement>(null);
  const track = useRef<HTMLDivElement>(null);
  useEffect(() => (track.current ? painter.watch(track.current) : undefined), [painter]);
  useWheel(root, track, painter);

  useEffect(
    () =>
      player.store.subscribe(({ frame }, before) => {
        // Turning the page under a drag would run away with it.
        if (frame === before.frame || root.current?.matches(":active")) return;
        const { view } = store.getState();
        const revealing = reveal(view, frame, player.clock.frames);
        if (revealing !== view) store.setState({ view: revealing });
      }),
    [player, store],
  );

  return (
    <PainterContext value={painter}>
      <div className="timeline" ref={root}>
        <div className="timeline-head">
          <div className="timeline-row">
            <Position />
            <div ref={track}>
              <Overview />
              <Ruler />
            </div>
          </div>
          <MarkRows />
          <CommentRow />
        </div>
        <div className="timeline-rows">
          {cast.map((character) => (
            <CharacterRow key={character.id} character={character} title={title} {...extras(character)} />
          ))}
          {!cast.length && (
            <p className="hint">
              Each character gets a lane here. Name the cast, or drop a file of slots here.
            </p>
          )}
        </div>
        <Playhead />
      </div>
    </PainterContext>
  );
}

/** The playhead, and the line that shows what a drag has snapped to. */
function Playhead() {
  const { player, store } = useWorkspace();
  const painter = usePainter();
  const head = useRef<HTMLDivElement>(null);
  const guide = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const painting: Painting = (scale) => {
      if (!head.current || !guide.current) return;
      const at = (edge = -Infinity) => `${clamp(scale.xOf(edge), -2 * scale.width, 2 * scale.width)}px`;
      head.current.style.translate = at(player.frame);
      head.current.style.width = `${Math.floor(scale.pixelsPerFrame)}px`;
      guide.current.style.translate = at(store.getState().preview?.snapped);
    };
    painter.paintings.add(painting);
    return () => void painter.paintings.delete(painting);
  }, [painter, player, store]);
  return (
    <div className="playhead-track">
      <div className="playhead" ref={head} />
      <div className="snap-guide" ref={guide} />
    </div>
  );
}
