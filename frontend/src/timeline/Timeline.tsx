import "./timeline.css";
import { Children, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Character } from "../api/types";
import { CommentRow } from "../team/CommentRow";
import { useWorkspace } from "../workspace/workspace";
import { CharacterRow, type RowExtras } from "./CharacterRow";
import { MarkRows } from "./MarkRows";
import { Overview } from "./Overview";
import { Painter, PainterContext } from "./painter";
import { Playhead } from "./Playhead";
import { Position } from "./Position";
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
  const { video, cast, editor, player, store } = useWorkspace();
  const [painter] = useState(() => new Painter({ editor, player, store }));
  const root = useRef<HTMLDivElement>(null);
  const track = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => (track.current && scroller.current ? painter.watch(track.current, scroller.current) : undefined),
    [painter],
  );
  // Rows may have changed places or heights.
  useLayoutEffect(() => painter.remeasure());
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

  const rows = cast.map((character) => ({ character, ...extras(character) }));
  const stacked = rows.some(({ above }) => Children.count(above) > 0);
  return (
    <PainterContext value={painter}>
      <div className="timeline" ref={root}>
        <div className="timeline-head">
          <div className="timeline-row">
            <Position />
            <div ref={track}>
              <Overview />
              <Ruler key={video.filmstrip.url} />
            </div>
          </div>
          <MarkRows />
          <CommentRow />
        </div>
        <div className="timeline-rows" data-stacked={stacked} ref={scroller}>
          {rows.map((row) => (
            <CharacterRow key={row.character.id} {...row} {...{ title, stacked }} />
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
