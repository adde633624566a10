import { timecode } from "../ui/format";
import { setParameter, useParameter } from "../workspace/address";
import { Chart } from "./charts/Chart";
import { extentOf, ticksIn, ticksOver } from "./charts/scale";
import { Scatter } from "./Scatter";
import { STRANGER, useStudy } from "./study";

const HEIGHT = 260;

/** Figure 6: how far each face is from one character's pictures. */
export function Distances() {
  const { clock, faces, phases, sought } = useStudy();
  const named = useParameter("character");
  const chosen = sought.find(({ owner }) => String(owner.id) === named) ?? sought[0];
  if (!chosen) return <p className="note">The characters that this run looked for have been deleted.</p>;

  const plotted = phases.map(({ title, threshold, points }) => ({
    title,
    threshold,
    points: faces.map(({ row, frame }) => ({
      x: clock.timeOf(frame),
      y: points[row]?.distances[chosen.column] ?? 0,
    })),
  }));
  const distances = plotted.flatMap(({ threshold, points }) => [threshold, ...points.map(({ y }) => y)]);
  const ticks = ticksOver(extentOf(distances), 8);
  const [bottom, top] = extentOf(ticks);
  const unit = clock.duration < 150 ? 1 : 60;
  const times = ticksIn([0, clock.duration / unit], 5, 1).map((tick) => tick * unit);
  return (
    <>
      <label className="inline-field">
        Distance to
        <select value={chosen.owner.id} onChange={({ target }) => setParameter("character", target.value)}>
          {sought.map(({ owner }) => (
            <option key={owner.id} value={owner.id}>
              {owner.name}
            </option>
          ))}
        </select>
      </label>
      <div className="plots">
        {plotted.map(({ title, threshold, points }) => {
          const stranger = Math.min(
            ...points.filter((_, row) => faces[row]?.confirmed === STRANGER).map(({ y }) => y),
          );
          return (
            <Chart
              key={title}
              title={title}
              detail={
                Number.isFinite(stranger) &&
                `shaded: nearer than any confirmed stranger (${stranger.toFixed(2)})`
              }
              height={HEIGHT}
              x={{ range: [0, clock.duration], ticks: times, format: (time) => timecode(time, 0) }}
              y={{ range: [bottom, top], ticks }}
            >
              {(plot) => {
                const { y, left, right } = plot;
                return (
                  <Scatter
                    label={`Distances to ${chosen.owner.name}: ${title}`}
                    plot={plot}
                    points={points}
                    under={
                      Number.isFinite(stranger) && (
                        <rect
                          className="safe"
                          x={left}
                          width={right - left}
                          y={y(stranger)}
                          height={y(bottom) - y(stranger)}
                        />
                      )
                    }
                    over={
                      <>
                        <line
                          className="threshold"
                          x1={left}
                          x2={right}
                          y1={y(threshold)}
                          y2={y(threshold)}
                        />
                        <text className="plot-label" x={right - 2} y={y(threshold) - 5} textAnchor="end">
                          Threshold {threshold.toFixed(2)}
                        </text>
                      </>
                    }
                  />
                );
              }}
            </Chart>
          );
        })}
      </div>
    </>
  );
}
