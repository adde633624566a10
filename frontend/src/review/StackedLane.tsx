import type { Character } from "../api/types";
import { colourOf } from "../cast/palette";
import { describeEvidence } from "../runs/describe";
import { hitTest } from "../timeline/gestures";
import { Lane } from "../timeline/Lane";
import { paintBars } from "../timeline/paintBars";
import { usePainter } from "../timeline/painter";
import { paintSelection } from "../timeline/paintLane";
import { xIn } from "../timeline/pointer";
import { scrub } from "../timeline/pressLane";
import { count } from "../ui/format";
import { useWorkspace } from "../workspace/workspace";
import { useReview } from "./state";
import type { NamedTimeline } from "./timelines";
import { useLane } from "./useLanes";

const HEIGHT = 11;

interface Props {
  timeline: NamedTimeline;
  character: Character;
  /** How its label starts. */
  title: string;
  /** Shows its name, to tell it from the others. */
  named: boolean;
}

/** A character's lane in a timeline other than the one being edited. A run's is hatched. */
export function StackedLane({ timeline, character, title, named }: Props) {
  const workspace = useWorkspace();
  const painter = usePainter();
  const slots = useLane(timeline, character.id);
  const explained = useReview((state) => state.explained?.slot.id);
  const { run, name } = timeline;
  if (!slots) return <div style={{ height: HEIGHT }} />;
  return (
    <div className="stacked-lane">
      <Lane
        label={`${title} ${character.name}: ${count(slots.length, "slot")}`}
        height={HEIGHT}
        items={slots}
        describe={(slot) => describeEvidence(slot) || name}
        onPointerDown={(event) => {
          const slot = hitTest(slots, painter.scale, xIn(event.currentTarget, event))?.item;
          useReview.setState({ explained: run && slot ? { run, slot } : null });
          scrub(workspace, painter, event);
        }}
        paint={(surface) => {
          paintBars(surface, {
            spans: slots,
            colour: colourOf(character),
            hatched: timeline.kind === "prediction",
          });
          if (explained)
            paintSelection(
              surface,
              slots.filter(({ id }) => id === explained),
            );
        }}
      />
      {named && <small aria-hidden>{name}</small>}
    </div>
  );
}
