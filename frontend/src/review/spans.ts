/** Set arithmetic on spans that are in order and don't overlap, for painting. The figures are the server's. */

import { overlapping, type Span } from "../editing/lanes";

export function within(spans: readonly Span[], others: readonly Span[]): Span[] {
  return spans.flatMap((span) =>
    overlapping(others, span).map(({ start, end }) => ({
      start: Math.max(start, span.start),
      end: Math.min(end, span.end),
    })),
  );
}

export function outside(spans: readonly Span[], others: readonly Span[]): Span[] {
  const gaps = [...others, { start: Infinity }].map(({ start }, place) => ({
    start: others[place - 1]?.end ?? 0,
    end: start,
  }));
  return within(spans, gaps).filter(({ start, end }) => start < end);
}
