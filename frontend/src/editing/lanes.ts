/** Frames `[start, end)`. */
export interface Span {
  start: number;
  end: number;
}

/** A slot, a done or unsure stretch, or a cut. All are edited, undone and saved alike. */
export interface Item extends Span {
  id: string;
  /** A character's id, or one of the lanes below. */
  lane: number;
  note?: string;
  tags?: readonly string[];
}

export const DONE = -1;
export const UNSURE = -2;
/** A cut is an item of one frame: the first of its shot. */
export const CUTS = -3;
/** An answer that stands in a correction is an item too, which starts at its number. */
export const ANSWERS = -4;

/** Each lane is in order of time, with no overlaps. A lane that a change leaves alone keeps its identity. */
export type Lanes = ReadonlyMap<number, readonly Item[]>;

/** Replaces the items `before` by the items `after`. Knowing both makes it reversible and checkable. */
export interface Change {
  before: readonly Item[];
  after: readonly Item[];
}

export type Edge = "start" | "end";

const EMPTY: readonly Item[] = [];

export const isSlot = (item: Item): boolean => item.lane >= 0;
export const byStart = (a: Span, b: Span): number => a.start - b.start;
export const laneOf = (lanes: Lanes, lane: number): readonly Item[] => lanes.get(lane) ?? EMPTY;
export const cutAt = (start: number): Item => ({ id: `cut ${start}`, lane: CUTS, start, end: start + 1 });
export const answerAt = (start: number): Item => ({
  id: `answer ${start}`,
  lane: ANSWERS,
  start,
  end: start + 1,
});

export function toLanes<I extends Item>(items: readonly I[]): Map<number, I[]> {
  const lanes = new Map<number, I[]>();
  for (const item of items) {
    const lane = lanes.get(item.lane);
    if (lane) lane.push(item);
    else lanes.set(item.lane, [item]);
  }
  for (const lane of lanes.values()) lane.sort(byStart);
  return lanes;
}

export function slotsIn(lanes: Lanes): Item[] {
  return [...lanes].flatMap(([lane, items]) => (lane >= 0 ? items : []));
}

export function hasSlots(lanes: Lanes): boolean {
  return [...lanes].some(([lane, items]) => lane >= 0 && items.length > 0);
}

/** The place of the first span that ends after `frame`. */
export function indexAfter(lane: readonly Span[], frame: number): number {
  let [low, high] = [0, lane.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((lane[middle]?.end ?? 0) > frame) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function overlapping<S extends Span>(lane: readonly S[], { start, end }: Span): S[] {
  const first = indexAfter(lane, start);
  let last = first;
  while ((lane[last]?.start ?? Infinity) < end) last++;
  return lane.slice(first, last);
}

export function itemAt<S extends Span>(lane: readonly S[], frame: number): S | undefined {
  return overlapping(lane, { start: frame, end: frame + 1 })[0];
}

/** The share of `span` that the lane covers. */
export function shareOf(lane: readonly Span[], span: Span): number {
  const inside = (item: Span) => Math.min(item.end, span.end) - Math.max(item.start, span.start);
  return overlapping(lane, span).reduce((sum, item) => sum + inside(item), 0) / (span.end - span.start);
}

export function between(one: number, other: number): Span {
  return { start: Math.min(one, other), end: Math.max(one, other) };
}

export function extentOf(spans: readonly Span[]): Span {
  return spans.reduce<Span>(
    (all, { start, end }) => ({ start: Math.min(all.start, start), end: Math.max(all.end, end) }),
    { start: Infinity, end: 0 },
  );
}

export function shotAt(lanes: Lanes, frame: number, frames: number): Span {
  const cuts = laneOf(lanes, CUTS);
  const next = indexAfter(cuts, frame + 1);
  return { start: cuts[next - 1]?.start ?? 0, end: cuts[next]?.start ?? frames };
}

function fingerprint({ id, lane, start, end, note = "", tags = [] }: Item): string {
  return JSON.stringify([id, lane, start, end, note, tags]);
}

function except(items: readonly Item[], others: readonly Item[]): Item[] {
  const known = new Map(others.map((item) => [item.id, item]));
  return items.filter((item) => {
    const other = known.get(item.id);
    return !other || (other !== item && fingerprint(other) !== fingerprint(item));
  });
}

/** Makes the change whether or not it fits: items in its way give way. */
export function apply(lanes: Lanes, { before, after }: Change): Lanes {
  const replaced = new Set([...before, ...after].map((item) => item.id));
  const arriving = toLanes(after);
  const changed = new Map(lanes);
  // Only an item that has since gone elsewhere needs looking for in every lane.
  const inPlace = before.every((item) => itemAt(laneOf(lanes, item.lane), item.start)?.id === item.id);
  const left = inPlace ? before.map((item) => item.lane) : lanes.keys();
  for (const lane of new Set([...left, ...arriving.keys()])) {
    const [items, added] = [laneOf(lanes, lane), arriving.get(lane)];
    if (!added && !items.some((item) => replaced.has(item.id))) continue;
    const kept = items.filter((item) => !replaced.has(item.id) && !overlapping(added ?? [], item).length);
    changed.set(lane, [...kept, ...(added ?? [])].sort(byStart));
  }
  return changed;
}

export function difference(from: Lanes, to: Lanes): Change {
  const changed = [...new Set([...from.keys(), ...to.keys()])].filter((id) => from.get(id) !== to.get(id));
  const only = (lanes: Lanes, others: Lanes) =>
    changed.flatMap((lane) => except(laneOf(lanes, lane), laneOf(others, lane)));
  return { before: only(from, to), after: only(to, from) };
}

/** Whether the change finds the items that it expects, and would disturb no others. Cuts never clash. */
export function fits(lanes: Lanes, change: Change): boolean {
  const withoutCuts = (items: readonly Item[]) => items.filter((item) => item.lane !== CUTS);
  const [before, after] = [withoutCuts(change.before), withoutCuts(change.after)];
  const there = (item: Item) => overlapping(laneOf(lanes, item.lane), item);
  const leaving = new Set(before.map((item) => item.id));
  return (
    !except(before, before.flatMap(there)).length && after.flatMap(there).every(({ id }) => leaving.has(id))
  );
}

export function invert({ before, after }: Change): Change {
  return { before: after, after: before };
}

export function isEmpty({ before, after }: Change): boolean {
  return before.length === after.length && except(before, after).length === 0;
}
