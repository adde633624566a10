import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { Lane } from "../timeline/Lane";
import { hitTest } from "../timeline/gestures";
import { type Surface, usePainter } from "../timeline/painter";
import { xIn } from "../timeline/pointer";
import { count } from "../ui/format";
import { useWorkspace } from "../workspace/workspace";
import { commentsQuery } from "./api";

const HEIGHT = 14;
const RADIUS = 4;

function paintPins({ context, scale, height, ink }: Surface, pins: readonly { start: number }[]): void {
  context.fillStyle = ink("warning");
  for (const { start } of pins) {
    context.beginPath();
    context.arc(scale.xOf(start + 0.5), height / 2, RADIUS, 0, 2 * Math.PI);
    context.fill();
  }
}

/** The open comments, on the timeline. With none, it takes no room. */
export function CommentRow() {
  const { editor, player, store } = useWorkspace();
  const painter = usePainter();
  const comments = useQuery(commentsQuery(editor.timeline)).data;
  const pins = useMemo(
    () =>
      (comments ?? [])
        .filter(({ resolved }) => !resolved)
        .map(({ id, frame, text }) => ({ id: String(id), lane: 0, start: frame, end: frame + 1, text })),
    [comments],
  );
  if (!pins.length) return null;
  return (
    <div className="timeline-row mark-row">
      <p className="row-head">
        Comments <span>{pins.length}</span>
      </p>
      <Lane
        label={`Comments: ${count(pins.length, "open one")}`}
        height={HEIGHT}
        items={pins}
        describe={({ text }) => text}
        paint={(surface) => paintPins(surface, pins)}
        onPointerDown={(event) => {
          const hit = hitTest(pins, painter.scale, xIn(event.currentTarget, event));
          if (hit) player.pause(hit.item.start);
          store.setState({ panel: "team" });
        }}
      />
    </div>
  );
}
