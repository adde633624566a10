import { type ComponentProps, useEffect, useEffectEvent, useRef } from "react";
import { type Painting, type Surface, usePainter } from "./painter";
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

  const draw = useEffectEvent((context: CanvasRenderingContext2D, scale: Scale) => {
    const [across, down] = [
      Math.round(scale.width * devicePixelRatio),
      Math.round(height * devicePixelRatio),
    ];
    const look = [across, down, painter.ink("text"), document.fonts.status];
    const causes = [paint, ...look, whole || scale.view, ...(inputs?.() ?? [])];
    if (causes.every((cause, index) => cause === painted.current[index])) return;
    painted.current = causes;
    if (context.canvas.width !== across || context.canvas.height !== down) {
      Object.assign(context.canvas, { width: across, height: down });
      context.font = FONT;
      context.textBaseline = "middle";
    }
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, scale.width, height);
    paint({ context, scale, height, ink: painter.ink });
  });

  useEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    const painting: Painting = (scale) => draw(context, scale);
    const sight = new IntersectionObserver((entries) => {
      if (entries.at(-1)?.isIntersecting) painter.paintings.add(painting);
      else painter.paintings.delete(painting);
      painter.repaint();
    });
    sight.observe(context.canvas);
    return () => {
      sight.disconnect();
      painter.paintings.delete(painting);
    };
  }, [painter]);
  useEffect(() => painter.repaint());

  return <canvas ref={canvas} role="img" aria-label={label} style={{ height }} {...props} />;
}
