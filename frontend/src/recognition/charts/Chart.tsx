import "./charts.css";
import { type ReactNode, useRef } from "react";
import { useWidth } from "../../ui/measuring";
import { linear, type Range, type Scale } from "./scale";

interface Axis {
  range: Range;
  ticks?: number[];
  format?: (tick: number) => string;
}

export interface Plot {
  x: Scale;
  y: Scale;
  width: number;
  height: number;
  left: number;
  right: number;
  axes: ReactNode;
}

const MARGIN = 12;
const X_LABELS = 22;
const DIGIT = 7;

interface Props {
  title: string;
  /** Beside the title. */
  detail?: ReactNode;
  height: number;
  x: Axis;
  y: Axis;
  children: (plot: Plot) => ReactNode;
}

/** A titled figure as wide as its place, which gives its content scales in pixels and axes to draw. */
export function Chart({ title, detail, height, children, ...axis }: Props) {
  const figure = useRef<HTMLElement>(null);
  const width = useWidth(figure);
  const label = axis.y.format ?? String;
  const digits = Math.max(0, ...(axis.y.ticks ?? []).map((tick) => label(tick).length));
  const [left, right] = [MARGIN + digits * DIGIT, width - MARGIN];
  const x = linear(axis.x.range, [left + MARGIN / 2, right - MARGIN / 2]);
  const y = linear(axis.y.range, [height - (axis.x.ticks ? X_LABELS : MARGIN), MARGIN]);
  const axes = (
    <g className="axes" aria-hidden>
      {axis.y.ticks?.map((tick) => (
        <g key={tick} transform={`translate(0 ${y(tick)})`}>
          <line x1={left} x2={right} />
          <text x={left - 6} dy="0.35em" textAnchor="end">
            {label(tick)}
          </text>
        </g>
      ))}
      {axis.x.ticks?.map((tick) => (
        <text key={tick} x={x(tick)} y={height - 5} textAnchor="middle">
          {(axis.x.format ?? String)(tick)}
        </text>
      ))}
    </g>
  );
  return (
    <figure className="chart" ref={figure}>
      <figcaption>
        <b>{title}</b>
        {detail && <small>{detail}</small>}
      </figcaption>
      {right > left && children({ x, y, width, height, left, right, axes })}
    </figure>
  );
}
