/** What goes over and behind a lane's bars. */

import { describeRemarks } from "../editing/describe";
import { indexAfter, type Item, overlapping, type Span } from "../editing/lanes";
import { leftOf, RADIUS, rightOf } from "./paintBars";
import type { Surface } from "./painter";

const REMARK_HEIGHT = 16;
const GRID_PIXELS = 8;
/** Closer together than this on average, cuts are only noise behind the slots. */
const CUT_PIXELS = 12;

/** Those of its bar, in CSS pixels. */
function sidesOf(surface: Surface, span: Span): [left: number, width: number] {
  const left = leftOf(surface, span);
  return [left / surface.ratio, (rightOf(surface, span, left) - left) / surface.ratio];
}

/** The edges of single frames when they can be told apart, and the cuts, behind what has been painted. */
export function paintGrid({ context, scale, height, ink }: Surface, cuts: readonly Span[]): void {
  const { view, width, pixelsPerFrame } = scale;
  const rule = (edge: number) => context.fillRect(Math.round(scale.xOf(edge)) - 1, 0, 1, height);
  context.globalCompositeOperation = "destination-over";
  context.fillStyle = ink("line-strong");
  if (indexAfter(cuts, view.end) - indexAfter(cuts, view.start) < width / CUT_PIXELS)
    for (const { start } of overlapping(cuts, view)) rule(start);
  context.fillStyle = ink("line");
  if (pixelsPerFrame >= GRID_PIXELS)
    for (let edge = Math.ceil(view.start); edge < view.end; edge++) rule(edge);
  context.globalCompositeOperation = "source-over";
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
    const text = describeRemarks(item).slice(0, 200);
    context.save();
    context.beginPath();
    const across = Math.min(room, context.measureText(text).width + 10);
    const down = Math.min(REMARK_HEIGHT, height - 4);
    context.roundRect(from, (height - down) / 2, across, down, RADIUS);
    context.fill();
    context.clip();
    context.fillStyle = "#fff";
    context.fillText(text, from + 5, height / 2 + 0.5);
    context.restore();
  }
}

export function paintSelection(surface: Surface, selected: readonly Span[]): void {
  const { context, scale, height, ink } = surface;
  context.fillStyle = ink("text");
  for (const span of selected) {
    if (span.end <= scale.view.start || span.start >= scale.view.end) continue;
    const [left, width] = sidesOf(surface, span);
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
