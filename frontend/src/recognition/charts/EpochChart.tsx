import { Chart } from "./Chart";
import { extentOf, type Range, ticksIn, ticksOver } from "./scale";

export interface Series {
  name: string;
  /** Pairs of an epoch and its value. */
  values: [number, number][];
}

interface Props {
  title: string;
  series: Series[];
  epochs: Range;
  height: number;
  /** What the scale must cover, if not from 0 to the greatest value. */
  range?: Range;
  format?: (value: number) => string;
  /** The last epoch of stage one. */
  divider?: number;
}

const brief = (value: number) => String(Number(value.toPrecision(3)));

/** Lines by epoch. They differ in their dashes as well as their colours. */
export function EpochChart({ title, series, epochs, height, range, format = brief, divider }: Props) {
  const greatest = Math.max(...series.flatMap(({ values }) => values.map(([, value]) => value)));
  const ticks = ticksOver(range ?? [0, greatest], height / 45);
  const [bottom, top] = extentOf(ticks);
  const inWords = ({ name, values }: Series) =>
    `${name}: ${values.map(([epoch, value]) => `epoch ${epoch}, ${format(value)}`).join("; ")}`;
  return (
    <Chart
      title={title}
      detail="by epoch"
      height={height}
      x={{ range: epochs, ticks: ticksIn(epochs, 5, 1) }}
      y={{ range: [bottom, top], ticks, format }}
    >
      {({ x, y, width, axes }) => (
        <>
          <svg
            width={width}
            height={height}
            role="img"
            aria-label={`${title}. ${series.map(inWords).join(". ")}`}
          >
            {axes}
            {divider !== undefined && (
              <g className="axes">
                <line className="divider" x1={x(divider)} x2={x(divider)} y1={y(bottom)} y2={y(top)} />
                <text x={x(divider) + 5} y={y(bottom) - 5}>
                  Stage two
                </text>
              </g>
            )}
            {series.map(({ name, values }, index) => (
              <g key={name} className="series" data-series={index}>
                <polyline points={values.map(([epoch, value]) => `${x(epoch)},${y(value)}`).join(" ")} />
                {values.map(([epoch, value]) => (
                  <circle key={epoch} cx={x(epoch)} cy={y(value)} r={2.5}>
                    <title>{`${name}, epoch ${epoch}: ${format(value)}`}</title>
                  </circle>
                ))}
              </g>
            ))}
          </svg>
          <ul className="chart-key">
            {series.map(({ name, values }, index) => (
              <li key={name}>
                <svg className="series" data-series={index} width={18} height={8} aria-hidden>
                  <polyline points="0,4 18,4" />
                </svg>
                {name} <b>{values.slice(-1).map(([, value]) => format(value))}</b>
              </li>
            ))}
          </ul>
        </>
      )}
    </Chart>
  );
}
