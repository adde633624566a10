import type { Span } from "../editing/lanes";
import { clamp, type FrameClock } from "../player/clock";
import { timecode } from "../ui/format";

/** The frames in sight. Its ends may fall inside a frame. */
export type View = Span;

const FEWEST_FRAMES = 20;
const LABEL_PIXELS = 80;
const LABEL_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200];
const LABEL_FRAMES = [1, 2, 5, 10];

/** Maps frames to pixels across the timeline's width. */
export class Scale {
  readonly pixelsPerFrame: number;

  constructor(
    readonly view: View,
    readonly width: number,
  ) {
    this.pixelsPerFrame = width / (view.end - view.start);
  }

  xOf(frame: number): number {
    return (frame - this.view.start) * this.pixelsPerFrame;
  }

  /** A fractional frame: round it for an edge, floor it for a frame. */
  positionAt(x: number): number {
    return this.view.start + x / this.pixelsPerFrame;
  }
}

function placed(start: number, length: number, frames: number): View {
  const inside = clamp(start, 0, frames - length);
  return { start: inside, end: inside + length };
}

export function pan(view: View, by: number, frames: number): View {
  return placed(view.start + by, view.end - view.start, frames);
}

/** Magnifies by `factor`, keeping `anchor` where it is on screen. */
export function zoom(view: View, factor: number, anchor: number, frames: number): View {
  const before = view.end - view.start;
  const length = clamp(before / factor, Math.min(FEWEST_FRAMES, frames), frames);
  return placed(anchor - ((anchor - view.start) * length) / before, length, frames);
}

/** Shows these frames, or as near to that as the limits of zooming allow. */
export function showing({ start, end }: Span, frames: number): View {
  const length = clamp(end - start, Math.min(FEWEST_FRAMES, frames), frames);
  return placed((start + end - length) / 2, length, frames);
}

/** Shows a span with some room on both sides. */
export function around({ start, end }: Span, frames: number): View {
  const margin = (end - start) / 4;
  return showing({ start: start - margin, end: end + margin }, frames);
}

/** Turns the page when the frame is out of sight. */
export function reveal(view: View, frame: number, frames: number): View {
  if (frame + 1 > view.start && frame < view.end) return view;
  const length = view.end - view.start;
  return placed(frame - length * (frame < view.start ? 0.5 : 0.1), length, frames);
}

/** Labels for the ruler: round times, or frame numbers once a second is too wide. */
export function ticks(scale: Scale, clock: FrameClock): { frame: number; label: string }[] {
  const { start, end } = scale.view;
  const multiples = (step: number, from: number, to: number) => {
    const first = Math.floor(from / step);
    return Array.from({ length: Math.ceil(to / step) - first }, (_, index) => (first + index) * step);
  };
  const framesApart = LABEL_PIXELS / scale.pixelsPerFrame;
  const framesPerSecond = clock.frames / clock.duration;
  const frameStep = LABEL_FRAMES.find((step) => step >= framesApart && step <= framesPerSecond / 4);
  if (frameStep) return multiples(frameStep, start, end).map((frame) => ({ frame, label: `f ${frame}` }));

  const seconds = LABEL_SECONDS.find((step) => step * framesPerSecond >= framesApart) ?? clock.duration;
  return multiples(seconds, clock.timeOf(Math.floor(start)), clock.timeOf(Math.ceil(end))).map((time) => ({
    frame: clock.nearestEdge(time),
    label: timecode(time, 0),
  }));
}
