import type { Score } from "../api/types";
import { tinted } from "../cast/palette";
import { describeShare } from "../editing/describe";
import { ratio } from "../runs/describe";
import { timecode, UNKNOWN } from "../ui/format";
import { useWorkspace } from "../workspace/workspace";

type Row = Omit<Score["characters"][number], "character" | "true_frames" | "predicted_frames">;

const COLUMNS: [heading: string, meaning: string, cell: (row: Row) => string][] = [
  ["IoU", "Frames in both lanes, over frames in either", (row) => ratio(row.iou)],
  ["Prec.", "Precision: the share of predicted frames that are true", (row) => ratio(row.precision)],
  ["Recall", "The share of true frames that were predicted", (row) => ratio(row.recall)],
  ["Slot F1", "Slots match if their IoU is 0.5 or more, so fragments lower it", (row) => ratio(row.slot_f1)],
  [
    "Edge",
    "The median distance between the edges of matched slots, in frames",
    (row) => (row.median_edge_error === null ? UNKNOWN : `${row.median_edge_error} f`),
  ],
];

export function Figures({ score }: { score: Score }) {
  const { cast, video } = useWorkspace();
  const rows = (name: string, row: Row, style = {}) => (
    <tbody key={name} style={style}>
      <tr>
        <th scope="rowgroup" colSpan={COLUMNS.length}>
          <div>
            <b className="ellipsis">{name}</b>
            <small title="Screen time: predicted, and true">
              {timecode(row.predicted_seconds, 1)} vs {timecode(row.true_seconds, 1)}
            </small>
          </div>
        </th>
      </tr>
      <tr>
        {COLUMNS.map(([heading, , cell]) => (
          <td key={heading} aria-label={`${heading} of ${name}`}>
            {cell(row)}
          </td>
        ))}
      </tr>
    </tbody>
  );
  const table = (body: React.ReactNode, label: string) => (
    <table className="figures" aria-label={label}>
      <thead>
        <tr>
          {COLUMNS.map(([heading, meaning]) => (
            <th key={heading} scope="col" title={meaning}>
              {heading}
            </th>
          ))}
        </tr>
      </thead>
      {body}
    </table>
  );
  const each = cast.flatMap((character) => {
    const row = score.characters.find((one) => one.character === character.id);
    return row ? rows(character.name, row, tinted(character)) : [];
  });
  return (
    <>
      {table(rows("Everyone", score), "Overall figures")}
      <details>
        <summary>By character</summary>
        {table(each, "Figures by character")}
      </details>
      {(score.provisional || score.counted_frames < video.frames) && (
        <p className="hint">
          {score.provisional
            ? "Nothing is marked as done, so all counts"
            : "Counts what is done and not unsure"}
          : {describeShare(score.counted_frames / video.frames)} of the video.
        </p>
      )}
    </>
  );
}
