import type { Character } from "../api/types";
import type { FrameClock } from "../player/clock";
import { lasting, timecode } from "../ui/format";
import { CUTS, DONE, type Item, type Span, UNSURE } from "./lanes";

const LANE_NAMES: Record<number, string> = { [DONE]: "Done", [UNSURE]: "Unsure", [CUTS]: "Cut" };

export function laneName(cast: readonly Character[], lane: number): string {
  return LANE_NAMES[lane] ?? cast.find(({ id }) => id === lane)?.name ?? "A deleted character";
}

export function describeSpan({ start, end }: Span, clock: FrameClock): string {
  return `${timecode(clock.timeOf(start))} to ${timecode(clock.timeOf(end))}`;
}

export function describeLength({ start, end }: Span, clock: FrameClock): string {
  return lasting(clock.timeOf(end) - clock.timeOf(start));
}

export function describeRemarks({ tags = [], note }: Item): string {
  return [...tags, note].filter(Boolean).join(" · ");
}

/** Never rounds to all or nothing what is neither. */
export function describeShare(share: number): string {
  return `${share === 0 || share === 1 ? share * 100 : Math.min(99, Math.max(1, Math.round(share * 100)))}%`;
}
