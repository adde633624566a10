/** Round values from 0 that reach `most` in about `steps` steps. */
export function ticksTo(most: number, steps: number, least = 0): number[] {
  const rough = Math.max((most || 1) / steps, least);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((each) => each * unit >= rough) ?? 10);
  const length = Math.ceil((most || 1) / step - 1e-9) + 1;
  return Array.from({ length }, (_, index) => Number((index * step).toPrecision(12)));
}

export type Range = [number, number];
export type Scale = (value: number) => number;

export function linear([low, high]: Range, [from, to]: Range): Scale {
  return (value) => from + (high === low ? 0.5 : (value - low) / (high - low)) * (to - from);
}

export interface Point {
  x: number;
  y: number;
}

/** The index of the point nearest to `from`; with a direction, of those that lie that way. */
export function nearest(points: Point[], from: Point, direction?: Point): number | undefined {
  let best: number | undefined;
  let least = Infinity;
  points.forEach((point, index) => {
    const [x, y] = [point.x - from.x, point.y - from.y];
    const distance = Math.hypot(x, y);
    const ahead = direction ? (x * direction.x + y * direction.y) / distance : 1;
    const cost = distance / ahead ** 2;
    if (ahead > 0 && cost < least) [best, least] = [index, cost];
  });
  return best;
}
