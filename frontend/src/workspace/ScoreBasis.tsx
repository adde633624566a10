import { CheckCheck } from "lucide-react";
import { ActionButton } from "../actions/ActionButton";
import { progress } from "../actions/progress";
import type { Score } from "../api/types";
import { describeShare } from "../editing/describe";
import { TITLES } from "../review/timelines";
import type { TimelineSummary } from "../review/types";
import { useWorkspace } from "./workspace";

const DEPENDENCE: Record<Score["truth_origin"], string> = {
  blind: "",
  sighted: "was edited with a prediction in sight",
  other_run: "was started from another run",
  this_run: "was started from this very run",
};

/** `of` is the kind of timeline that was scored against. */
export function Dependence({ score, of }: { score: Score; of: TimelineSummary["kind"] }) {
  const dependence = DEPENDENCE[score.truth_origin];
  if (!dependence) return null;
  return (
    <p className="note" data-warning>
      <b>Not independent:</b> the {TITLES[of].toLowerCase()} {dependence}.
    </p>
  );
}

/** Says which frames a score counts, and whether its ground truth owes anything to a prediction. */
export function ScoreBasis({ score }: { score: Score }) {
  const { video, kind } = useWorkspace();
  const share = describeShare(score.counted_frames / video.frames);
  return (
    <>
      <Dependence score={score} of={kind} />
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
