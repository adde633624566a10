import { type ComponentProps, useEffectEvent, useLayoutEffect, useRef } from "react";
import { type Surface, usePainter } from "./painter";
import type { Scale } from "./view";

const FONT = '500 11px "Inter Variable", system-ui, sans-serif';

interface Props extends ComponentProps<"canvas"> {
  label: string;
  height: number;
  /** Works in CSS pixels. It reads the workspace's stores itself, since they don't render the strip. */
  paint: (surface: Surface) => void;
  /** What `paint` reads from the stores, besides the view. It is painted again only when one of these changes. */
  inputs?: () => unknown[];
  /** It shows the whole video, whatever the view. */
  whole?: boolean;
}

/** One row of the timeline, as wide as its track. Any row, of any timeline, is one of these. */
export function Strip({ label, height, paint, inputs, whole = false, ...props }: Props) {
  const painter = usePainter();
  const canvas = useRef<HTMLCanvasElement>(null);
  const painted = useRef<unknown[]>([]);

  const draw = useEffectEvent((element: HTMLCanvasElement, scale: Scale) => {
    const { look, ratio } = painter;
    const causes = [paint, height, look, whole || scale.view, ...(inputs?.() ?? [])];
    const before = painted.current;
    if (causes.length === before.length && causes.every((cause, index) => cause === before[index])) return;
    painted.current = causes;
    const context = element.getContext("2d");
    if (!context) return;
    const [across, down] = [Math.round(scale.width * ratio), Math.round(height * ratio)];
    if (element.width !== across || element.height !== down) {
      Object.assign(element, { width: across, height: down });
      context.font = FONT;
      context.textBaseline = "middle";
    }
    context.setTransform(ratio, 0, 0, ratio, 0, 0);
    context.clearRect(0, 0, scale.width, height);
    paint({ context, scale, height, ratio, ink: painter.ink });
  });

  useLayoutEffect(() => {
    const element = canvas.current;
    return element ? painter.add(element, (scale) => draw(element, scale)) : undefined;
  }, [painter]);
  useLayoutEffect(() => painter.repaint());

  return <canvas ref={canvas} role="img" aria-label={label} style={{ height }} {...props} />;
}
