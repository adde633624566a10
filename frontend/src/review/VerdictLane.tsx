import { useMemo } from "react";
import type { Character } from "../api/types";
import { DONE, type Span, UNSURE } from "../editing/lanes";
import { paintBars } from "../timeline/paintBars";
import { usePainter } from "../timeline/painter";
import { paintPending } from "../timeline/paintLane";
import { scrub } from "../timeline/pressLane";
import { Strip } from "../timeline/Strip";
import { useWorkspace } from "../workspace/workspace";
import { useLastAnswer } from "./answering";
import type { Pair } from "./comparison";
import { outside, within } from "./spans";
import type { TimelineSummary } from "./types";
import { useLane } from "./useLanes";

const HEIGHT = 6;

function useCounted(timeline: TimelineSummary): Span[] {
  const { frames } = useWorkspace().video;
  const [done, unsure] = [useLane(timeline, DONE), useLane(timeline, UNSURE)];
  return useMemo(
    () => outside(done?.length ? done : [{ start: 0, end: frames }], unsure ?? []),
    [done, unsure, frames],
  );
}

/** Agreed time as a line, missed time solid and extra time hatched. What the last answer changed is framed. */
export function VerdictLane({ pair, character }: { pair: Pair; character: Character }) {
  const workspace = useWorkspace();
  const painter = usePainter();
  const [said, there] = [useLane(pair.judged, character.id), useLane(pair.truth, character.id)];
  const [ours, theirs] = [useCounted(pair.judged), useCounted(pair.truth)];
  const changes = useLastAnswer()?.changes.filter((change) => change.character === character.id) ?? [];
  const { agreed, missed, extra } = useMemo(() => {
    const counted = said && there ? within(ours, theirs) : [];
    const [one, other] = [within(said ?? [], counted), within(there ?? [], counted)];
    return { agreed: within(one, other), missed: outside(other, one), extra: outside(one, other) };
  }, [said, there, ours, theirs]);
  const frames = (spans: Span[]) => spans.reduce((sum, { start, end }) => sum + end - start, 0);
  return (
    <Strip
      label={`Agreement on ${character.name}: ${frames(agreed)} frames agreed, ${frames(missed)} missed, ${frames(extra)} extra`}
      title="A line is agreed, solid is missed, and hatched is extra"
      height={HEIGHT}
      onPointerDown={(event) => scrub(workspace, painter, event)}
      paint={(surface) => {
        paintBars(
          surface,
          { spans: extra, colour: surface.ink("danger"), hatched: true },
          { spans: agreed, colour: surface.ink("done"), top: HEIGHT / 2 - 1, height: 2 },
          { spans: missed, colour: surface.ink("warning") },
        );
        for (const change of changes) paintPending(surface, change, "transparent");
      }}
    />
  );
}
