import { type RefObject, useLayoutEffect, useState } from "react";
import { useTheme } from "../ui/theme";

/** Looks up one of the theme's colours, such as `text`. */
export type Ink = (name: string) => string;
export type Painter = (context: CanvasRenderingContext2D, ink: Ink) => void;

/** Repaints on every render, and when the theme changes. Painters work in CSS pixels. */
export function usePainting(
  ref: RefObject<HTMLCanvasElement | null>,
  width: number,
  height: number,
  paint: Painter,
) {
  useTheme();
  useLayoutEffect(() => {
    const context = ref.current?.getContext("2d");
    if (!context) return;
    const { canvas } = context;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    context.font = `500 11px ${style.fontFamily}`;
    context.textBaseline = "middle";
    paint(context, (name) => style.getPropertyValue(`--${name}`));
  });
}

export function useWidth(ref: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(1);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.max(1, entry?.contentRect.width ?? 0)));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref]);
  return width;
}

export function offsetOf(event: { clientX: number; clientY: number; currentTarget: Element }) {
  const { left, top } = event.currentTarget.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}
