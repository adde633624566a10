import type { Run, Score } from "../api/types";
import { DownloadLink } from "../importing/DownloadLink";
import { count } from "../ui/format";
import { Problem } from "../ui/status";
import { ratio } from "./describe";
import type { ShownRun } from "./useShownRun";

export function RunResult({
  run,
  score,
  hasTruth,
  error,
  synthetic,
}: ShownRun & { run: Run; synthetic: boolean }) {
  return (
    <>
      {error && <Problem>{error.message}</Problem>}
      {score && <Overall score={score} />}
      {score && synthetic && (
        <p className="hint">The film is synthetic: this says nothing about real footage.</p>
      )}
      {!hasTruth && (
        <p className="note">No ground truth yet, so no score. Mark slots on the timeline, or import them.</p>
      )}
      {run.notes.map((note) => (
        <p key={note} className="note">
          {note}
        </p>
      ))}
      {run.timeline !== null && (
        <DownloadLink timeline={run.timeline} className="button">
          Download prediction
        </DownloadLink>
      )}
      <dl className="facts" aria-label="Models">
        {Object.entries({ ...run.models, device: run.device }).map(([role, name]) => (
          <div key={role}>
            <dt>{role.replaceAll("_", " ")}</dt>
            <dd>{name}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

function Overall({ score }: { score: Score }) {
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
