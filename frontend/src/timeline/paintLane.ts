import type { Slot, Span } from "../editing/slots";
import type { Ink } from "./canvas";
import type { Scale } from "./view";

const RADIUS = 3;
const HATCH_SPACING = 6;
const GRID_PIXELS = 8;

export interface LaneLook {
  colour: string;
  /** Predictions are hatched, so that colour is not what tells them from the truth. */
  hatched: boolean;
  selected: string | null;
}

function trace(context: CanvasRenderingContext2D, scale: Scale, span: Span, height: number, inset = 0): void {
  // Cut just outside the canvas: zoomed in on a film, a slot is millions of pixels long.
  const left = Math.max(scale.xOf(span.start), -2 * RADIUS);
  const right = Math.min(scale.xOf(span.end), scale.width + 2 * RADIUS);
  // The gap keeps touching slots apart; the least width keeps a one-frame slot in sight.
  const width = Math.max(right - left - 1, 1.5);
  if (width < 2 * RADIUS) context.rect(left, inset, width, height - 2 * inset);
  else context.roundRect(left + inset, inset, width - 2 * inset, height - 2 * inset, RADIUS);
}

export function paintLane(
  context: CanvasRenderingContext2D,
  ink: Ink,
  scale: Scale,
  height: number,
  slots: readonly Slot[],
  { colour, hatched, selected }: LaneLook,
): void {
  const { view, width } = scale;
  if (scale.pixelsPerFrame >= GRID_PIXELS) {
    context.fillStyle = ink("line");
    for (let edge = Math.ceil(view.start); edge < view.end; edge++) {
      context.fillRect(Math.round(scale.xOf(edge)) - 1, 0, 1, height);
    }
  }

  const inSight = slots.filter((slot) => slot.end > view.start && slot.start < view.end);
  context.beginPath();
  for (const slot of inSight) trace(context, scale, slot, height);
  context.fillStyle = context.strokeStyle = colour;
  context.globalAlpha = hatched ? 0.4 : 1;
  context.fill();
  context.globalAlpha = 1;

  if (hatched) {
    context.save();
    context.clip();
    context.lineWidth = 2;
    context.stroke();
    context.beginPath();
    for (let x = -height; x < width; x += HATCH_SPACING) {
      context.moveTo(x, height);
      context.lineTo(x + height, 0);
    }
    context.lineWidth = 1;
    context.stroke();
    context.restore();
  }

  const outlined = inSight.find(({ id }) => id === selected);
  if (outlined) {
    context.beginPath();
    trace(context, scale, outlined, height, 1);
    context.strokeStyle = ink("text");
    context.lineWidth = 2;
    context.stroke();
  }
}
