import { type PointerEvent, useEffect, useRef, useState } from "react";
import type { Filmstrip } from "../api/types";
import { clamp } from "../player/clock";
import { useWorkspace } from "../workspace/workspace";
import { offsetOf, usePainting } from "./canvas";
import { type Scale, ticks } from "./view";

const RULER_HEIGHT = 22;
const STRIP_HEIGHT = 40;
const HEIGHT = RULER_HEIGHT + STRIP_HEIGHT;

function useImage(url: string): HTMLImageElement | null {
  const [loaded, setLoaded] = useState<HTMLImageElement | null>(null);
  useEffect(() => {
    const image = new Image();
    image.onload = () => setLoaded(image);
    image.src = url;
  }, [url]);
  return loaded;
}

function paintFilmstrip(
  context: CanvasRenderingContext2D,
  scale: Scale,
  sprite: HTMLImageElement,
  strip: Filmstrip,
) {
  const { tile_width: width, tile_height: height, columns } = strip;
  const shownWidth = (STRIP_HEIGHT * width) / height;
  // Tiles are laid from frame 0, so that they travel with the film when it is panned.
  for (let x = scale.xOf(0) % shownWidth; x < scale.width; x += shownWidth) {
    const tile = clamp(Math.round(scale.positionAt(x + shownWidth / 2) / strip.every), 0, strip.count - 1);
    const [left, top] = [(tile % columns) * width, Math.floor(tile / columns) * height];
    context.drawImage(sprite, left, top, width, height, x, RULER_HEIGHT, shownWidth - 1, STRIP_HEIGHT);
  }
}

/** Times and the filmstrip. Dragging along it scrubs. */
export function Ruler({ scale }: { scale: Scale }) {
  const { video, player } = useWorkspace();
  const sprite = useImage(video.filmstrip.url);
  const canvas = useRef<HTMLCanvasElement>(null);

  usePainting(canvas, scale.width, HEIGHT, (context, ink) => {
    if (sprite) paintFilmstrip(context, scale, sprite, video.filmstrip);
    for (const { frame, label } of ticks(scale, player.clock)) {
      const x = Math.round(scale.xOf(frame));
      context.fillStyle = ink("line-strong");
      context.fillRect(x, 6, 1, RULER_HEIGHT - 6);
      context.fillStyle = ink("muted");
      context.fillText(label, x + 5, RULER_HEIGHT / 2 + 1);
    }
  });

  const scrub = (event: PointerEvent) => player.seek(Math.floor(scale.positionAt(offsetOf(event).x)));
  return (
    <canvas
      ref={canvas}
      className="ruler"
      role="img"
      aria-label="Ruler and filmstrip"
      style={{ height: HEIGHT }}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        scrub(event);
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) scrub(event);
      }}
    />
  );
}
