import { type ComponentProps, useRef, useState } from "react";
import { createPortal } from "react-dom";
import type { Slot } from "../editing/slots";
import { describeEvidence } from "../runs/describe";
import { count, timecode } from "../ui/format";
import { useWorkspace } from "../workspace/workspace";
import { offsetOf, usePainting } from "./canvas";
import { type Hit, hitTest } from "./gestures";
import { type LaneLook, paintLane } from "./paintLane";
import type { Scale } from "./view";

const TIP_HALF_WIDTH = 170;
const CURSORS = { start: "ew-resize", end: "ew-resize", body: "grab" };

interface Props extends ComponentProps<"canvas"> {
  label: string;
  scale: Scale;
  height: number;
  slots: readonly Slot[];
  look: LaneLook;
  editable?: boolean;
}

/** One strip of slots, which tells about the slot under the pointer. */
export function Lane({
  label,
  scale,
  height,
  slots,
  look,
  editable = false,
  onPointerMove,
  ...handlers
}: Props) {
  const { clock } = useWorkspace().player;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [pointer, setPointer] = useState<{ x: number; clientX: number; top: number } | null>(null);
  usePainting(canvas, scale.width, height, (context, ink) =>
    paintLane(context, ink, scale, height, slots, look),
  );

  const hit: Hit | null = pointer && hitTest(slots, scale, pointer.x);
  return (
    <>
      <canvas
        ref={canvas}
        className="lane"
        role="img"
        aria-label={`${label}: ${count(slots.length, "slot")}`}
        style={{ height, cursor: editable ? (hit ? CURSORS[hit.part] : "crosshair") : "default" }}
        onPointerMove={(event) => {
          const { top } = event.currentTarget.getBoundingClientRect();
          setPointer({ x: offsetOf(event).x, clientX: event.clientX, top });
          onPointerMove?.(event);
        }}
        onPointerLeave={() => setPointer(null)}
        {...handlers}
      />
      {pointer &&
        hit &&
        createPortal(
          <div
            className="slot-tip"
            role="tooltip"
            style={{ left: Math.min(pointer.clientX, innerWidth - TIP_HALF_WIDTH), top: pointer.top }}
          >
            <b>{describeEvidence(hit.slot) || "Ground truth"}</b>
            <span>
              {timecode(clock.timeOf(hit.slot.start))} to {timecode(clock.timeOf(hit.slot.end))} · frames{" "}
              {hit.slot.start} to {hit.slot.end - 1}
            </span>
          </div>,
          document.body,
        )}
    </>
  );
}
