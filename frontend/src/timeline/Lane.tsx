import { type ComponentProps, useState } from "react";
import { createPortal } from "react-dom";
import { describeSpan } from "../editing/describe";
import { CUTS, type Item } from "../editing/lanes";
import { useWorkspace } from "../workspace/workspace";
import { type Hit, hitTest } from "./gestures";
import { usePainter } from "./painter";
import { xIn } from "./pointer";
import { Strip } from "./Strip";

const TIP_HALF_WIDTH = 180;

interface Props<I extends Item> extends ComponentProps<typeof Strip> {
  items: readonly I[];
  /** The heading of an item's tooltip. */
  describe: (item: I) => string;
}

/** A strip of items, which tells about the one under the pointer. */
export function Lane<I extends Item>({ items, describe, onPointerDown, ...strip }: Props<I>) {
  const { clock } = useWorkspace().player;
  const painter = usePainter();
  const [hover, setHover] = useState<(Hit<I> & { left: number; top: number }) | null>(null);
  const item = hover && items.includes(hover.item) ? hover.item : null;
  return (
    <>
      <Strip
        className="lane"
        {...strip}
        onPointerDown={(event) => {
          setHover(null);
          onPointerDown?.(event);
        }}
        onPointerMove={(event) => {
          if (event.buttons) return;
          const { currentTarget: canvas, clientX } = event;
          const hit = hitTest(items, painter.scale, xIn(canvas, event));
          canvas.dataset.part = hit?.part ?? "";
          if (hit?.item === hover?.item) return;
          const left = Math.min(clientX, innerWidth - TIP_HALF_WIDTH);
          setHover(hit && { ...hit, left, top: canvas.getBoundingClientRect().top });
        }}
        onPointerLeave={() => setHover(null)}
      />
      {hover &&
        item &&
        createPortal(
          <div className="slot-tip" role="tooltip" style={{ left: hover.left, top: hover.top }}>
            <b>{describe(item)}</b>
            <span>
              {item.lane === CUTS
                ? `A shot starts with frame ${item.start}`
                : `${describeSpan(item, clock)} · frames ${item.start} to ${item.end - 1}`}
            </span>
          </div>,
          document.body,
        )}
    </>
  );
}
