import { CheckCheck } from "lucide-react";
import { useStore } from "zustand";
import { ActionButton } from "../actions/ActionButton";
import { progress } from "../actions/progress";
import { toggleCutAt } from "../actions/shots";
import { describeShare } from "../editing/describe";
import { CUTS, DONE, laneOf, overlapping, shareOf, UNSURE } from "../editing/lanes";
import { currentShot, useWorkspace } from "../workspace/workspace";
import { EditableLane, type Shown } from "./EditableLane";
import { hitTest } from "./gestures";
import { type Surface, usePainter } from "./painter";
import { hatch, paintSelection, paintSpans } from "./paintLane";
import { xIn } from "./pointer";

const HEIGHT = 14;
const MARKER_PIXELS = 14;

function paintCuts({ context, scale, height, ink }: Surface, { items, selected }: Shown): void {
  const inSight = overlapping(items, scale.view);
  const sparse = inSight.length < scale.width / MARKER_PIXELS;
  let painted = -Infinity;
  for (const { id, start } of inSight) {
    const x = Math.round(scale.xOf(start));
    const picked = selected.has(id);
    if (x < painted + 2 && !picked) continue;
    context.fillStyle = ink(picked ? "accent" : sparse ? "muted" : "line-strong");
    context.fillRect((painted = x) - 1, 0, 1, height);
    if (!sparse && !picked) continue;
    const half = picked ? 6 : 4;
    context.beginPath();
    context.moveTo(x - 0.5 - half, 0);
    context.lineTo(x - 0.5 + half, 0);
    context.lineTo(x - 0.5, half * 1.6);
    context.fill();
  }
}

/** The rows that belong to no character: cuts, and the stretches that are done or unsure. */
export function MarkRows() {
  const workspace = useWorkspace();
  const { editor, store, video } = workspace;
  const painter = usePainter();
  const cuts = useStore(editor.store, ({ lanes }) => laneOf(lanes, CUTS).length);
  const whole = { start: 0, end: video.frames };
  const done = useStore(editor.store, ({ lanes }) => shareOf(laneOf(lanes, DONE), whole));
  const unsure = useStore(editor.store, ({ lanes }) => shareOf(laneOf(lanes, UNSURE), whole));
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
          paint={(surface, shown) => {
            if (store.getState().shotByShot)
              paintSpans(surface, [currentShot(workspace)], surface.ink("accent"));
            paintCuts(surface, shown);
          }}
          onDoubleClick={(event) => {
            const x = xIn(event.currentTarget, event);
            const hit = hitTest(laneOf(editor.lanes, CUTS), painter.scale, x);
            toggleCutAt(workspace, hit?.item.start ?? Math.round(painter.scale.positionAt(x)));
          }}
        />
      </div>
      <div className="timeline-row mark-row">
        <p className="row-head">
          {done < 1 && <ActionButton action={progress.allDone} icon={CheckCheck} />}
          Done <span>{describeShare(done)}</span>
        </p>
        <EditableLane
          lane={DONE}
          label="Done"
          noun="range"
          height={HEIGHT}
          paint={(surface, { items, selected }) => {
            paintSpans(surface, items, surface.ink("done"), 3, HEIGHT - 6);
            paintSelection(surface, items, selected);
          }}
        />
      </div>
      <div className="timeline-row mark-row">
        <p className="row-head">
          Unsure <span>{describeShare(unsure)}</span>
        </p>
        <EditableLane
          lane={UNSURE}
          label="Unsure"
          noun="range"
          height={HEIGHT}
          paint={(surface, { items, selected }) => {
            paintSpans(surface, items, surface.ink("warning"), 3, HEIGHT - 6);
            if (items.length) hatch(surface);
            paintSelection(surface, items, selected);
          }}
        />
      </div>
    </>
  );
}
