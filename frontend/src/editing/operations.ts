/** What can be done to items. Each function only describes a change, and that change fits its lanes. */

import { v4 as uuid } from "uuid";
import { clamp } from "../player/clock";
import {
  apply,
  byStart,
  type Change,
  cutAt,
  CUTS,
  difference,
  type Edge,
  extentOf,
  indexAfter,
  type Item,
  itemAt,
  laneOf,
  type Lanes,
  overlapping,
  type Span,
  toLanes,
} from "./lanes";

const NOTHING: Change = { before: [], after: [] };

function absorb(item: Item, other: Item): Item {
  return {
    ...item,
    ...extentOf([item, other]),
    note: [...new Set([item.note, other.note].filter(Boolean))].join("; "),
    tags: [...new Set([...(item.tags ?? []), ...(other.tags ?? [])])],
  };
}

/** Items that overlap where they arrive become one, with all their notes and tags. */
function place(lanes: Lanes, leaving: readonly Item[], arriving: readonly Item[]): Change {
  const before = new Set(leaving);
  const after: Item[] = [];
  for (const [lane, items] of toLanes(arriving)) {
    const met = new Set(items.flatMap((item) => overlapping(laneOf(lanes, lane), item)));
    const staying = [...met].filter((item) => !before.has(item));
    for (const item of staying) before.add(item);
    for (const item of [...staying, ...items].sort(byStart)) {
      const last = after.at(-1);
      if (last?.lane === lane && item.start < last.end) after[after.length - 1] = absorb(last, item);
      else after.push(item);
    }
  }
  return { before: [...before], after };
}

/** A new item, which absorbs those that it overlaps. */
export function draw(lanes: Lanes, lane: number, { start, end }: Span): Change {
  return place(lanes, [], [{ id: uuid(), lane, start, end }]);
}

/** Like drawing, but it also joins the items that it touches, unless a note or tag sets them apart. */
export function cover(lanes: Lanes, lane: number, span: Span): Change {
  const touched = [span.start - 1, span.end].flatMap((frame) => itemAt(laneOf(lanes, lane), frame) ?? []);
  return draw(lanes, lane, extentOf([span, ...touched.filter(({ note, tags }) => !note && !tags?.length)]));
}

export function clear(lanes: Lanes, lane: number, { start, end }: Span): Change {
  const before = overlapping(laneOf(lanes, lane), { start, end });
  const after = before.flatMap((item) => [
    ...(item.start < start ? [{ ...item, end: start }] : []),
    ...(item.end > end ? [{ ...item, id: item.start < start ? uuid() : item.id, start: end }] : []),
  ]);
  return { before, after };
}

export function remove(items: readonly Item[]): Change {
  return { before: items, after: [] };
}

/** The free frames around an item. Moving and trimming stop at its neighbours, so they destroy nothing. */
export function roomAround(lanes: Lanes, item: Item, frames: number, movingToo?: ReadonlySet<Item>): Span {
  const lane = laneOf(lanes, item.lane);
  const index = indexAfter(lane, item.start);
  const [previous, next] = [lane[index - 1], lane[index + 1]].map((other) =>
    other && movingToo?.has(other) ? undefined : other,
  );
  return { start: previous?.end ?? (item.lane === CUTS ? 1 : 0), end: next?.start ?? frames };
}

function shifted(item: Item, by: number): Item {
  return item.lane === CUTS
    ? cutAt(item.start + by)
    : { ...item, start: item.start + by, end: item.end + by };
}

/** All by the same number of frames: as many of `by` as there is room for. */
export function move(lanes: Lanes, items: readonly Item[], by: number, frames: number): Change {
  const moving = new Set(items);
  const possible = items.reduce((most, item) => {
    const room = roomAround(lanes, item, frames, moving);
    return clamp(most, room.start - item.start, room.end - item.end);
  }, by);
  return { before: items, after: items.map((item) => shifted(item, possible)) };
}

/** Takes each item's edge as near to `to` as it can go. */
export function trim(
  lanes: Lanes,
  items: readonly Item[],
  edge: Edge,
  to: (item: Item) => number,
  frames: number,
): Change {
  const before = items.filter((item) => item.lane !== CUTS);
  const after = before.map((item) => {
    const room = roomAround(lanes, item, frames);
    const [low, high] = edge === "start" ? [room.start, item.end - 1] : [item.start + 1, room.end];
    return { ...item, [edge]: clamp(to(item), low, high) };
  });
  return { before, after };
}

/** `frame` starts the second part. */
export function split(items: readonly Item[], frame: number): Change {
  const before = items.filter(({ start, end }) => start < frame && frame < end);
  const after = before.flatMap((item) => [
    { ...item, end: frame },
    { ...item, id: uuid(), start: frame },
  ]);
  return { before, after };
}

/** In each lane, one item from the first of these to the last. A single item joins the next. */
export function merge(lanes: Lanes, items: readonly Item[]): Change {
  const joined = [...toLanes(items)].flatMap(([lane, own]) => {
    const all = laneOf(lanes, lane);
    const extent = extentOf(own);
    const next = items.length === 1 ? all[indexAfter(all, extent.end)] : undefined;
    return lane === CUTS ? [] : [{ id: uuid(), lane, start: extent.start, end: (next ?? extent).end }];
  });
  return place(lanes, [], joined);
}

/** Gives slots to other characters, whose own slots there they absorb. */
export function reassign(
  lanes: Lanes,
  slots: readonly Item[],
  to: (slot: Item) => number,
  by: number,
  frames: number,
): Change {
  const { start, end } = extentOf(slots);
  const possible = clamp(by, -start, frames - end);
  return place(
    lanes,
    slots,
    slots.map((slot) => ({ ...shifted(slot, possible), lane: to(slot) })),
  );
}

export function amend(items: readonly Item[], fields: (item: Item) => Partial<Item>): Change {
  return { before: items, after: items.map((item) => ({ ...item, ...fields(item) })) };
}

export function toggleCut(lanes: Lanes, frame: number, frames: number): Change {
  const cut = itemAt(laneOf(lanes, CUTS), frame);
  if (cut) return remove([cut]);
  return 0 < frame && frame < frames ? { before: [], after: [cutAt(frame)] } : NOTHING;
}

/** Several steps as one change, which one undo takes back. */
export function together(lanes: Lanes, steps: readonly ((lanes: Lanes) => Change)[]): Change {
  return difference(
    lanes,
    steps.reduce((current, step) => apply(current, step(current)), lanes),
  );
}
