import { Chart } from "./Chart";
import { type Range, ticksTo } from "./scale";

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
  /** The top of the scale, if not the greatest value. */
  most?: number;
  format?: (value: number) => string;
  /** The last epoch of stage one. */
  divider?: number;
}

const brief = (value: number) => String(Number(value.toPrecision(3)));

/** Lines by epoch. They differ in their dashes as well as their colours. */
export function EpochChart({ title, series, epochs, height, most, format = brief, divider }: Props) {
  const [first, last] = epochs;
  const ticks = ticksTo(
    most ?? Math.max(0, ...series.flatMap(({ values }) => values.map(([, y]) => y))),
    height / 45,
  );
  const inWords = ({ name, values }: Series) =>
    `${name}: ${values.map(([epoch, value]) => `epoch ${epoch}, ${format(value)}`).join("; ")}`;
  return (
    <Chart
      title={title}
      detail="by epoch"
      height={height}
      x={{
        range: epochs,
        ticks: ticksTo(last, Math.max(5, (5 * last) / (last - first + 1)), 1).filter(
          (tick) => first <= tick && tick <= last,
        ),
      }}
      y={{ range: [0, ticks.at(-1) ?? 1], ticks, format }}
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
              <line className="divider" x1={x(divider)} x2={x(divider)} y1={y(0)} y2={y(ticks.at(-1) ?? 1)} />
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
