export type Range = [number, number];
export type Scale = (value: number) => number;

/** Round values that cover a range in about `steps` steps, none smaller than `least`. */
export function ticksOver([low, high]: Range, steps: number, least = 0): number[] {
  const span = high - low || 1;
  const rough = Math.max(span / steps, least);
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((each) => each * unit >= rough) ?? 10);
  const [first, last] = [Math.floor(low / step + 1e-9), Math.ceil((low + span) / step - 1e-9)];
  return Array.from({ length: last - first + 1 }, (_, index) =>
    Number(((first + index) * step).toPrecision(12)),
  );
}

/** The ticks that lie within a range. */
export function ticksIn(range: Range, steps: number, least: number): number[] {
  return ticksOver(range, steps, least).filter((tick) => range[0] <= tick && tick <= range[1]);
}

export function extentOf(ticks: number[]): Range {
  return [Math.min(...ticks), Math.max(...ticks)];
}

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
