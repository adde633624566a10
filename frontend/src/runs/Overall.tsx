import type { Score } from "../api/types";
import { count } from "../ui/format";
import { ratio } from "./describe";

export function Overall({ score }: { score: Score }) {
  const unmarked = score.characters.filter((each) => each.predicted_frames && !each.true_frames).length;
  const figures: [string, number | null, string][] = [
    ["Overall IoU", score.iou, "Frames in both lanes, over frames in either, for all characters together"],
    ["Precision", score.precision, "The share of predicted frames that are true"],
    ["Recall", score.recall, "The share of true frames that were predicted"],
    ["Mean IoU", score.mean_iou, "The mean of the characters' IoU"],
  ];
  return (
    <>
      <dl className="score">
        {figures.map(([label, value, meaning]) => (
          <div key={label} title={meaning}>
            <dt>{label}</dt>
            <dd aria-label={label}>{ratio(value)}</dd>
          </div>
        ))}
      </dl>
      {unmarked > 0 && (
        <p className="note" data-warning>
          No ground truth for {count(unmarked, "character")}, so all their predicted time counts as wrong.
        </p>
      )}
    </>
  );
}
