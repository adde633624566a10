import { count } from "../ui/format";
import { Chart } from "./charts/Chart";
import { nearest, type Point } from "./charts/scale";
import { OwnerName } from "./Marker";
import { Scatter } from "./Scatter";
import { type Phase, selectFace, UNSURE, useStudy } from "./study";
import { Thumbnail } from "./Thumbnail";

const HEIGHT = 380;
const OUTLIERS_SHOWN = 24;

export function FaceMaps() {
  const { owners, faces, phases } = useStudy();
  const counted = [...owners, UNSURE].map((owner) => ({
    owner,
    amount: faces.filter((face) => face.owner === owner).length,
  }));
  return (
    <>
      <ul className="chart-key" aria-label="Key">
        {counted
          .filter(({ amount }) => amount)
          .map(({ owner, amount }) => (
            <li key={owner.id}>
              <OwnerName owner={owner} /> <b>{amount}</b>
            </li>
          ))}
      </ul>
      <div className="plots">
        {phases.map((phase) => (
          <FaceMap key={phase.title} phase={phase} />
        ))}
      </div>
    </>
  );
}

/** The point in the thick of them, which their mean need not be near. */
function middleOf(points: Point[]): Point | undefined {
  const median = (axis: keyof Point) =>
    points.map((point) => point[axis]).sort((a, b) => a - b)[points.length >> 1] ?? 0;
  return points[nearest(points, { x: median("x"), y: median("y") }) ?? -1];
}

function FaceMap({ phase }: { phase: Phase }) {
  const { faces, sought } = useStudy();
  const names = sought.flatMap(({ owner }) => {
    const middle = middleOf(phase.points.filter((_, row) => faces[row]?.owner === owner));
    return middle ? { owner, x: middle.x, y: middle.y } : [];
  });
  return (
    <Chart
      title={phase.title}
      detail={count(phase.outliers.length, "outlier")}
      height={HEIGHT}
      x={{ range: [-0.02, 1.02] }}
      y={{ range: [-0.02, 1.06] }}
    >
      {(plot) => (
        <Scatter
          label={`Map of faces: ${phase.title}`}
          plot={plot}
          points={phase.points}
          over={names.map(({ owner, x, y }) => (
            <text
              key={owner.id}
              className="plot-label"
              x={plot.x(x)}
              y={plot.y(y) - 12}
              textAnchor={x < 0.2 ? "start" : x > 0.8 ? "end" : "middle"}
            >
              {owner.name}
            </text>
          ))}
        />
      )}
    </Chart>
  );
}

export function Outliers() {
  const { faces, phases } = useStudy();
  const outliers = phases.at(-1)?.outliers.flatMap((row) => faces[row] ?? []) ?? [];
  if (!outliers.length) return <p className="note">None: every named face lies among its character's.</p>;
  return (
    <>
      <ul className="outliers">
        {outliers.slice(0, OUTLIERS_SHOWN).map(({ row, owner, frame }) => (
          <li key={row}>
            <button aria-label={`${owner.name}, frame ${frame}`} onClick={() => selectFace(row)}>
              <Thumbnail row={row} />
              <OwnerName owner={owner} />
            </button>
          </li>
        ))}
      </ul>
      {outliers.length > OUTLIERS_SHOWN && (
        <p className="hint">
          The furthest {OUTLIERS_SHOWN} of {outliers.length}.
        </p>
      )}
    </>
  );
}
