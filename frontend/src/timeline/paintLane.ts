import { indexAfter, type Item, overlapping, type Span } from "../editing/lanes";
import type { Surface } from "./painter";

const RADIUS = 3;
const HATCH_SPACING = 6;
const GRID_PIXELS = 8;
const LEAST_WIDTH = 1.5;
/** Closer together than this on average, cuts are only noise behind the slots. */
const CUT_PIXELS = 12;

/** Cut just outside the canvas: zoomed in on a film, a slot is millions of pixels long. */
function sidesOf({ scale }: Surface, { start, end }: Span): [left: number, width: number] {
  const left = Math.max(scale.xOf(start), -2 * RADIUS);
  const right = Math.min(scale.xOf(end), scale.width + 2 * RADIUS);
  // The gap keeps touching slots apart; the least width keeps a one-frame slot in sight.
  return [left, Math.max(right - left - 1, LEAST_WIDTH)];
}

/** The edges of single frames when they can be told apart, and the cuts. */
export function paintGrid({ context, scale, height, ink }: Surface, cuts: readonly Span[]): void {
  const { view, width, pixelsPerFrame } = scale;
  const rule = (edge: number) => context.fillRect(Math.round(scale.xOf(edge)) - 1, 0, 1, height);
  context.fillStyle = ink("line");
  if (pixelsPerFrame >= GRID_PIXELS)
    for (let edge = Math.ceil(view.start); edge < view.end; edge++) rule(edge);
  context.fillStyle = ink("line-strong");
  if (indexAfter(cuts, view.end) - indexAfter(cuts, view.start) < width / CUT_PIXELS)
    for (const { start } of overlapping(cuts, view)) rule(start);
}

/** Spans that share a pixel are painted as one, so the cost depends on the width and not on the film. */
export function paintSpans(
  surface: Surface,
  spans: readonly Span[],
  colour: string,
  top = 0,
  height = surface.height,
) {
  const { context, scale } = surface;
  context.fillStyle = colour;
  let painted = -Infinity;
  for (const span of overlapping(spans, scale.view)) {
    const [left, width] = sidesOf(surface, span);
    if (width >= 4 * RADIUS && height > 2 * RADIUS) {
      context.beginPath();
      context.roundRect(left, top, width, height, RADIUS);
      context.fill();
    } else if (left + width > painted + 0.5) {
      painted = Math.round(left) + Math.max(1, Math.round(width));
      context.fillRect(Math.round(left), top, painted - Math.round(left), height);
    }
  }
}

/** Stripes what has been painted so far, so that colour is not what tells it from a solid lane. */
export function hatch({ context, scale, height }: Surface): void {
  context.save();
  context.globalCompositeOperation = "destination-out";
  context.globalAlpha = 0.7;
  context.fillStyle = stripes(context) ?? "";
  context.fillRect(0, 1, scale.width, height - 2);
  context.restore();
}

const patterns = new WeakMap<CanvasRenderingContext2D, CanvasPattern | null>();

function stripes(context: CanvasRenderingContext2D): CanvasPattern | null | undefined {
  if (!patterns.has(context)) {
    const tile = new OffscreenCanvas(HATCH_SPACING, HATCH_SPACING);
    const pen = tile.getContext("2d");
    for (let x = 0; x < HATCH_SPACING; x++)
      for (let y = 0; y < HATCH_SPACING; y++) if ((x + y) % HATCH_SPACING > 1) pen?.fillRect(x, y, 1, 1);
    patterns.set(context, context.createPattern(tile, "repeat"));
  }
  return patterns.get(context);
}

/** Tags and notes where they fit, and a dot where they don't. */
export function paintRemarks(surface: Surface, items: readonly Item[]): void {
  const { context, scale, height } = surface;
  for (const item of overlapping(items, scale.view)) {
    if (!item.note && !item.tags?.length) continue;
    const [left, width] = sidesOf(surface, item);
    const from = Math.max(left, 0) + 6;
    const room = left + width - from - 6;
    context.fillStyle = "#000b";
    if (room < 28) {
      if (width > 5) context.fillRect(left + width / 2 - 1.5, height / 2 - 1.5, 3, 3);
      continue;
    }
    const text = [...(item.tags ?? []), item.note].filter(Boolean).join(" · ").slice(0, 200);
    context.save();
    context.beginPath();
    context.roundRect(from, 4, Math.min(room, context.measureText(text).width + 10), height - 8, RADIUS);
    context.fill();
    context.clip();
    context.fillStyle = "#fff";
    context.fillText(text, from + 5, height / 2 + 0.5);
    context.restore();
  }
}

export function paintSelection(
  surface: Surface,
  items: readonly Item[],
  selected: ReadonlySet<string>,
): void {
  const { context, scale, height, ink } = surface;
  if (!selected.size) return;
  context.fillStyle = ink("text");
  for (const item of overlapping(items, scale.view)) {
    if (!selected.has(item.id)) continue;
    const [left, width] = sidesOf(surface, item).map(Math.round) as [number, number];
    context.fillRect(left, 0, Math.min(3, width), height);
    if (width <= 3) continue;
    context.fillRect(left + width - 3, 0, 3, height);
    context.fillRect(left, 0, width, 2);
    context.fillRect(left, height - 2, width, 2);
  }
}

/** A slot that is still being marked, or a marquee. */
export function paintPending(surface: Surface, span: Span, colour: string): void {
  const { context, height, ink } = surface;
  const [left, width] = sidesOf(surface, span);
  context.save();
  context.fillStyle = colour;
  context.globalAlpha = 0.4;
  context.fillRect(left, 0, width, height);
  context.globalAlpha = 1;
  context.strokeStyle = ink("text");
  context.setLineDash([4, 3]);
  context.strokeRect(left + 0.5, 0.5, width, height - 1);
  context.restore();
}
