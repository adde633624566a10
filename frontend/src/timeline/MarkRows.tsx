import { CheckCheck } from "lucide-react";
import { useStore } from "zustand";
import type { Action } from "../actions/action";
import { ActionButton } from "../actions/ActionButton";
import { progress } from "../actions/progress";
import { toggleCutAt } from "../actions/shots";
import { describeShare, laneName } from "../editing/describe";
import { CUTS, DONE, laneOf, overlapping, shareOf, UNSURE } from "../editing/lanes";
import { awaitsCuts } from "../shots/ticking";
import { currentShot, useWorkspace } from "../workspace/workspace";
import { EditableLane, type Shown } from "./EditableLane";
import { hitTest } from "./gestures";
import { paintBars } from "./paintBars";
import { type Surface, usePainter } from "./painter";
import { paintSelection } from "./paintLane";
import { xIn } from "./pointer";

const HEIGHT = 14;
const MARKER_PIXELS = 14;

function paintCuts({ context, scale, height, ink }: Surface, { items, selected }: Shown): void {
  const inSight = overlapping(items, scale.view);
  const sparse = inSight.length < scale.width / MARKER_PIXELS;
  const mark = (x: number, half: number) => {
    context.fillRect(x - 1, 0, 1, height);
    if (!half) return;
    context.beginPath();
    context.moveTo(x - 0.5 - half, 0);
    context.lineTo(x - 0.5 + half, 0);
    context.lineTo(x - 0.5, half * 1.6);
    context.fill();
  };
  let painted = -Infinity;
  context.fillStyle = ink(sparse ? "muted" : "line-strong");
  for (const { start } of inSight) {
    const x = Math.round(scale.xOf(start));
    if (x >= painted + 2) mark((painted = x), sparse ? 4 : 0);
  }
  context.fillStyle = ink("accent");
  for (const { start } of selected) mark(Math.round(scale.xOf(start)), 6);
}

/** The rows that belong to no character: cuts, and the stretches that are done or unsure. */
export function MarkRows() {
  const workspace = useWorkspace();
  const { editor, store, video } = workspace;
  const painter = usePainter();
  const cuts = useStore(editor.store, ({ lanes }) => laneOf(lanes, CUTS).length);
  const cutsUntil = useStore(editor.store, ({ saved }) => saved?.cutsUntil ?? null);
  return (
    <>
      <div className="timeline-row mark-row">
        <p className="row-head">
          Cuts <span>{cuts.toLocaleString("en")}</span>
        </p>
        <EditableLane
          lane={CUTS}
          label="Cuts"
          noun="cut"
          height={HEIGHT}
          inputs={() => [store.getState().shotByShot && currentShot(workspace).start]}
          title={cutsUntil === null ? undefined : "Where it is hatched, the cuts have not been found yet"}
          paint={(surface, shown) => {
            const marking = store.getState().shotByShot && !awaitsCuts(workspace);
            const missing = cutsUntil === null ? [] : [{ start: cutsUntil, end: video.frames }];
            paintBars(
              surface,
              { spans: missing, colour: surface.ink("muted"), hatched: true },
              { spans: marking ? [currentShot(workspace)] : [], colour: surface.ink("accent") },
            );
            paintCuts(surface, shown);
          }}
          onDoubleClick={(event) => {
            const x = xIn(event.currentTarget, event);
            const hit = hitTest(laneOf(editor.lanes, CUTS), painter.scale, x);
            toggleCutAt(workspace, hit?.item.start ?? Math.round(painter.scale.positionAt(x)));
          }}
        />
      </div>
      <StretchRow lane={DONE} ink="done" action={progress.allDone} />
      <StretchRow lane={UNSURE} ink="warning" />
    </>
  );
}

/** `action` fills the lane, and is offered until it is full. */
function StretchRow({ lane, ink, action }: { lane: number; ink: string; action?: Action }) {
  const { cast, editor, video } = useWorkspace();
  const share = useStore(editor.store, ({ lanes }) =>
    shareOf(laneOf(lanes, lane), { start: 0, end: video.frames }),
  );
  const name = laneName(cast, lane);
  return (
    <div className="timeline-row mark-row">
      <p className="row-head">
        {action && share < 1 && <ActionButton action={action} icon={CheckCheck} />}
        {name} <span>{describeShare(share)}</span>
      </p>
      <EditableLane
        lane={lane}
        label={name}
        noun="range"
        height={HEIGHT}
        paint={(surface, { items, selected }) => {
          const place = { top: 3, height: HEIGHT - 6 };
          paintBars(surface, { spans: items, colour: surface.ink(ink), hatched: lane === UNSURE, ...place });
          paintSelection(surface, selected);
        }}
      />
    </div>
  );
}
