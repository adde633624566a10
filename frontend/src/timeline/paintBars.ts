/** Spans as bars, written straight into pixels: a film has thousands, and a canvas takes its time over each. */

import { indexAfter, type Span } from "../editing/lanes";
import type { Surface } from "./painter";

export const RADIUS = 3;
/** Keeps a one-frame slot in sight. */
const LEAST_WIDTH = 1.5;
const HATCH_SPACING = 6;
const HATCH_OPACITY = 0.3;
/** Below this many pixels, a loop is quicker than a call to `fill`. */
const SHORT_RUN = 24;

export interface Bars {
  /** In order of time. */
  spans: readonly Span[];
  colour: string;
  top?: number;
  height?: number;
  /** So that colour is not all that tells them from solid ones. */
  hatched?: boolean;
}

/** In device pixels, and cut just outside the canvas: zoomed in on a film, a slot is millions of pixels long. */
export function leftOf({ scale, ratio }: Surface, { start }: Span): number {
  return Math.round(Math.max(scale.xOf(start), -2 * RADIUS) * ratio);
}

/** It leaves a gap, which keeps touching slots apart. */
export function rightOf({ scale, ratio }: Surface, { end }: Span, left: number): number {
  const right = Math.min(scale.xOf(end), scale.width + 2 * RADIUS) - 1;
  return Math.round(Math.max(right * ratio, left + LEAST_WIDTH * ratio));
}

let scratch = new Int32Array();

/** Replaces all that the strip shows, so it comes before other painting. Later bars cover earlier ones. */
export function paintBars(surface: Surface, ...layers: Bars[]): void {
  if (!layers.some(({ spans }) => spans.length)) return;
  const { width, height } = surface.context.canvas;
  if (scratch.length < width * height) scratch = new Int32Array(width * height);
  scratch.fill(0, 0, width * height);
  for (const bars of layers) write(surface, bars, scratch, width);
  const bytes = new Uint8ClampedArray(scratch.buffer, 0, 4 * width * height);
  surface.context.putImageData(new ImageData(bytes, width), 0, 0);
}

/** The bytes of an ImageData's pixel, without its opacity. The canvas spells any colour as #rrggbb. */
function pixelOf(context: CanvasRenderingContext2D, colour: string): number {
  context.fillStyle = colour;
  const rgb = parseInt(context.fillStyle.slice(1), 16);
  return (rgb >> 16) | (rgb & 0xff00) | ((rgb & 0xff) << 16);
}

const withOpacity = (pixel: number, opacity: number) => pixel | ((255 * opacity) << 24);

function write(surface: Surface, bars: Bars, pixels: Int32Array, width: number): void {
  const { context, scale, ratio } = surface;
  const { spans, top = 0, height = surface.height, hatched = false } = bars;
  const [first, last] = [Math.round(top * ratio), Math.round((top + height) * ratio)];
  const [radius, spacing] = [RADIUS * ratio, Math.round(HATCH_SPACING * ratio)];
  const pixel = pixelOf(context, bars.colour);
  const [solid, faint] = [withOpacity(pixel, 1), withOpacity(pixel, HATCH_OPACITY)];
  const stripe = Math.round(spacing / 3);

  for (let index = indexAfter(spans, scale.view.start); index < spans.length; index++) {
    const span = spans[index];
    if (!span || span.start >= scale.view.end) break;
    const left = leftOf(surface, span);
    const right = rightOf(surface, span, left);
    const rounded = right - left >= 4 * radius && last - first > 2 * radius;
    for (let y = first; y < last; y++) {
      const rise = rounded ? radius - 0.5 - Math.min(y - first, last - 1 - y) : 0;
      const inset = rise > 0 ? radius - Math.sqrt(radius * radius - rise * rise) : 0;
      const row = y * width;
      const from = Math.max(left + Math.ceil(inset), 0);
      const to = Math.min(right - Math.ceil(inset), width);
      if (hatched)
        for (let x = from; x < to; x++) pixels[row + x] = (x + y) % spacing < stripe ? solid : faint;
      else if (to - from < SHORT_RUN) for (let x = from; x < to; x++) pixels[row + x] = solid;
      else pixels.fill(solid, row + from, row + to);
      if (!inset || hatched || from >= to) continue;
      const corner = withOpacity(pixel, Math.ceil(inset) - inset);
      if (from > 0) pixels[row + from - 1] = corner;
      if (to < width) pixels[row + to] = corner;
    }
  }
}
