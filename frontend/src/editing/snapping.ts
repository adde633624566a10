import { CUTS, indexAfter, type Item, laneOf, type Lanes, overlapping } from "./lanes";

function nearest(edges: readonly number[], position: number, reach: number): number | undefined {
  let best: number | undefined;
  for (const edge of edges) {
    const distance = Math.abs(edge - position);
    if (distance <= reach && (best === undefined || distance < Math.abs(best - position))) best = edge;
  }
  return best;
}

/** The cut nearest to `position` among those from `from` to `to`. The video's two ends count as cuts. */
export function nearestCut(lanes: Lanes, position: number, from: number, to: number, frames: number) {
  const cuts = overlapping(laneOf(lanes, CUTS), { start: from, end: to + 1 }).map(({ start }) => start);
  const within = [0, ...cuts, frames].filter((edge) => from <= edge && edge <= to);
  return nearest(within, position, Infinity);
}

interface Magnets {
  lanes: Lanes;
  playhead: number;
  frames: number;
  /** What is being dragged doesn't attract itself. */
  dragged: ReadonlySet<Item>;
  reach: number;
}

/** The edge that attracts `position`, if any does: a cut first, then the playhead, then another item. */
export function snap({ lanes, playhead, frames, dragged, reach }: Magnets, position: number) {
  const edgesOf = (lane: readonly Item[]) => {
    const index = indexAfter(lane, position);
    return lane
      .slice(Math.max(0, index - 1), index + 2)
      .flatMap((item) =>
        dragged.has(item) ? [] : item.lane === CUTS ? [item.start] : [item.start, item.end],
      );
  };
  return (
    nearest([0, frames, ...edgesOf(laneOf(lanes, CUTS))], position, reach) ??
    nearest([playhead], position, reach) ??
    nearest([...lanes.values()].flatMap(edgesOf), position, reach)
  );
}
