import { type PointerEvent, type ReactNode, useState } from "react";
import { clamp } from "../player/clock";

/** Left, top, right, bottom, in the picture's pixels. */
export type Box = number[];

const CLICK_PIXELS = 6;

export function rectangle([left = 0, top = 0, right = 0, bottom = 0]: Box) {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

interface Props {
  width: number;
  height: number;
  label: string;
  onDraw: (box: Box) => void;
  /** Gets a box of no size. */
  onClick?: (point: Box) => void;
  children?: ReactNode;
}

/** Lies over a picture that is fitted into the same space, and takes clicks and drawn boxes. */
export function BoxPicker({ width, height, label, onDraw, onClick, children }: Props) {
  const [drag, setDrag] = useState<{ from: DOMPoint; to: DOMPoint } | null>(null);

  const pointOf = ({ clientX, clientY, currentTarget }: PointerEvent<SVGRectElement>) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    return new DOMPoint(Math.round(clamp(x, 0, width)), Math.round(clamp(y, 0, height)));
  };
  const between = (a: DOMPoint, b: DOMPoint): Box => [
    Math.min(a.x, b.x),
    Math.min(a.y, b.y),
    Math.max(a.x, b.x),
    Math.max(a.y, b.y),
  ];

  return (
    <svg className="box-picker" viewBox={`0 0 ${width} ${height}`}>
      <rect
        className="surface"
        role="img"
        aria-label={label}
        width={width}
        height={height}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          setDrag({ from: pointOf(event), to: pointOf(event) });
        }}
        onPointerMove={(event) => drag && setDrag({ ...drag, to: pointOf(event) })}
        onPointerCancel={() => setDrag(null)}
        onPointerUp={(event) => {
          if (!drag) return;
          setDrag(null);
          const box = between(drag.from, pointOf(event));
          const size = rectangle(box);
          const onScreen = Math.min(size.width, size.height) * (event.currentTarget.getScreenCTM()?.a ?? 1);
          if (onScreen >= CLICK_PIXELS) onDraw(box);
          else onClick?.(between(drag.from, drag.from));
        }}
      />
      {children}
      {drag && <rect className="drawn" {...rectangle(between(drag.from, drag.to))} />}
    </svg>
  );
}
