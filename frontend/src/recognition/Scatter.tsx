import { type KeyboardEvent, type MouseEvent, type ReactNode, useMemo, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { framePath } from "../app/paths";
import { offsetOf } from "../ui/measuring";
import { timecode } from "../ui/format";
import type { Plot } from "./charts/Chart";
import { nearest, type Point } from "./charts/scale";
import { Marker, OwnerName } from "./Marker";
import { selectFace, useSelectedFace, useStudy } from "./study";
import { Thumbnail } from "./Thumbnail";

const REACH_PIXELS = 16;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const STEPS: Record<string, number> = { PageUp: -1, PageDown: 1 };

interface Props {
  label: string;
  plot: Plot;
  /** One for each face, in the plot's own units. */
  points: Point[];
  under?: ReactNode;
  over?: ReactNode;
}

/** The run's faces as points, to point at or to walk through by key. */
export function Scatter({ label, plot, points, under, over }: Props) {
  const { video, run, clock, faces } = useStudy();
  const selected = useSelectedFace();
  const [pointed, setPointed] = useState<number>();
  const placed = useMemo(() => points.map(({ x, y }) => ({ x: plot.x(x), y: plot.y(y) })), [points, plot]);
  const markers = useMemo(
    () => placed.map((point, row) => faces[row] && <Marker key={row} owner={faces[row].owner} {...point} />),
    [placed, faces],
  );

  const faceAt = (event: MouseEvent) => {
    const pointer = offsetOf(event);
    const row = nearest(placed, pointer) ?? -1;
    const point = placed[row];
    return point && Math.hypot(point.x - pointer.x, point.y - pointer.y) < REACH_PIXELS ? row : undefined;
  };
  const open = () => selected && navigate(framePath(video, run.id, selected.frame));
  const onKeyDown = (event: KeyboardEvent) => {
    const [direction, step] = [ARROWS[event.key], STEPS[event.key]];
    if (event.key === "Enter") open();
    if (!direction && !step) return;
    event.preventDefault();
    const from = placed[selected?.row ?? -1];
    const next = step ? (selected?.row ?? -1) + step : from ? nearest(placed, from, direction) : 0;
    if (next !== undefined && faces[next]) selectFace(next);
  };

  const [ring, tip, face] = [placed[selected?.row ?? -1], placed[pointed ?? -1], faces[pointed ?? -1]];
  return (
    <div className="scatter">
      <svg
        width={plot.width}
        height={plot.height}
        role="application"
        aria-label={label}
        aria-description="Arrow keys move to a nearby face, Page Up and Page Down go through them in time, and Enter opens the frame."
        tabIndex={0}
        style={{ cursor: face && "pointer" }}
        onPointerMove={(event) => setPointed(faceAt(event))}
        onPointerLeave={() => setPointed(undefined)}
        onClick={(event) => {
          const row = faceAt(event);
          if (row !== undefined) selectFace(row);
        }}
        onDoubleClick={() => face && open()}
        onKeyDown={onKeyDown}
      >
        {under}
        {plot.axes}
        <g>{markers}</g>
        {over}
        {ring && <circle className="ring" cx={ring.x} cy={ring.y} r={9} />}
      </svg>
      {tip && face && (
        <div className="face-tip" role="tooltip" style={{ left: tip.x, top: tip.y }}>
          <Thumbnail row={face.row} />
          <OwnerName owner={face.owner} />
          <small>{timecode(clock.timeOf(face.frame))}</small>
        </div>
      )}
    </div>
  );
}
