import { CheckCheck } from "lucide-react";
import { ActionButton } from "../actions/ActionButton";
import { progress } from "../actions/progress";
import type { Score } from "../api/types";
import { describeShare } from "../editing/describe";
import { useWorkspace } from "./workspace";

const DEPENDENCE: Record<Score["truth_origin"], string> = {
  blind: "",
  sighted: "the ground truth was edited with a prediction in sight",
  other_run: "the ground truth was started from another run",
  this_run: "the ground truth was started from this very run",
};

/** Says which frames a score counts, and whether its ground truth owes anything to a prediction. */
export function ScoreBasis({ score }: { score: Score }) {
  const share = describeShare(score.counted_frames / useWorkspace().video.frames);
  const dependence = DEPENDENCE[score.truth_origin];
  return (
    <>
      {dependence && (
        <p className="note" data-warning>
          <b>Not independent:</b> {dependence}.
        </p>
      )}
      {score.provisional ? (
        <>
          <p className="note" data-warning>
            <b>Provisional:</b> nothing is marked as done, so {share} of the video counts, marked or not.
          </p>
          <ActionButton action={progress.allDone} icon={CheckCheck} className="button">
            Mark it all as done
          </ActionButton>
        </>
      ) : (
        <p className="hint">Counts what is done and not unsure: {share} of the video.</p>
      )}
    </>
  );
}
