import { useMemo } from "react";
import type { Run, TimelineSlot } from "../api/types";
import { useChosen } from "../cast/state";
import { DrawnVideoButton } from "../datasets/DrawnVideoButton";
import { itemAt } from "../editing/lanes";
import { ExportMenu } from "../importing/ExportMenu";
import { CorrectRun } from "../review/CorrectRun";
import { useReview } from "../review/state";
import { useTimelines } from "../review/timelines";
import { For } from "../team/roles";
import { Problem } from "../ui/status";
import { StartFromRun } from "../workspace/BlindNotice";
import { ScoreBasis } from "../workspace/ScoreBasis";
import { restingFrame, useDerived, useWorkspace } from "../workspace/workspace";
import { describeEvidence } from "./describe";
import { Overall } from "./Overall";
import { RecognitionLink } from "./RecognitionLink";
import { BoxSwitches } from "./RunBoxes";
import { RunFacts } from "./RunFacts";
import type { ShownRun } from "./useShownRun";

export function RunResult({
  run,
  hasTruth,
  error,
  predicted,
  subject,
  synthetic,
  ...shown
}: ShownRun & { run: Run; synthetic: boolean }) {
  const { editor, kind } = useWorkspace();
  const source = useTimelines().find(({ id }) => id === editor.timeline)?.source;
  // Against its own correction a run starts at a perfect score, which says nothing of it.
  const correcting = kind === "correction" && source === run.timeline;
  const score = correcting ? undefined : shown.score;
  return (
    <>
      {error && <Problem>{error.message}</Problem>}
      {run.query && <Queried query={run.query} />}
      {score && <Overall score={score} />}
      {score && <ScoreBasis score={score} />}
      {score && synthetic && (
        <p className="hint">The film is synthetic: this says nothing about real footage.</p>
      )}
      {correcting && (
        <p className="note">
          You are editing a correction of this run. For its score, choose the ground truth under Editing.
        </p>
      )}
      {!hasTruth && !correcting && (
        <p className="note">No ground truth yet, so no score. Mark slots on the timeline, or import them.</p>
      )}
      <CorrectRun run={run} />
      {run.has_boxes && <BoxSwitches />}
      {run.has_recognition && <RecognitionLink run={run} />}
      {run.timeline !== null && (
        <ExportMenu timeline={run.timeline} run={run.has_boxes ? run.id : undefined} className="button">
          Export prediction
        </ExportMenu>
      )}
      <For least="annotator">
        {run.has_boxes && run.timeline !== null && <DrawnVideoButton timeline={run.timeline} />}
      </For>
      {!hasTruth && run.timeline !== null && <StartFromRun prediction={run.timeline} />}
      {run.notes.map((note) => (
        <p key={note} className="note">
          {note}
        </p>
      ))}
      {predicted && <AtPlayhead run={run.id} predicted={predicted} subject={subject} />}
      <RunFacts run={run} />
    </>
  );
}

function Queried({ query }: { query: NonNullable<Run["query"]> }) {
  const { cast, player } = useWorkspace();
  const name = cast.find(({ id }) => id === query.character)?.name;
  return (
    <p className="note">
      Looked only for <b>{name ?? "a character who has left the cast"}</b>, by the face in{" "}
      <button className="link" onClick={() => player.pause(query.frame)}>
        frame {query.frame}
      </button>
      .
    </p>
  );
}

/** What pointing at a predicted slot tells, for those who don't point. */
function AtPlayhead({
  run,
  predicted,
  subject,
}: {
  run: number;
  predicted: TimelineSlot[];
  subject: number | null;
}) {
  const { cast } = useWorkspace();
  const chosen = useChosen(cast.filter(({ id }) => subject === null || id === subject));
  const lane = useMemo(
    () => predicted.filter(({ character }) => character === chosen?.id),
    [predicted, chosen],
  );
  const slot = useDerived((workspace) => itemAt(lane, restingFrame(workspace)));
  if (!chosen) return null;
  return (
    <div className="note at-playhead">
      <b>{chosen.name}, at this frame</b>
      <p className="muted">{slot ? describeEvidence(slot) : "Not predicted"}</p>
      <button
        className="link"
        disabled={!slot}
        onClick={() =>
          slot && useReview.setState({ explained: { run, slot: { ...slot, lane: slot.character } } })
        }
      >
        Show why
      </button>
    </div>
  );
}
