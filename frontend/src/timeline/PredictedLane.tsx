import type { Character, TimelineSlot } from "../api/types";
import { colourOf } from "../cast/palette";
import type { Item } from "../editing/lanes";
import { describeEvidence } from "../runs/describe";
import { count } from "../ui/format";
import { useWorkspace } from "../workspace/workspace";
import { Lane } from "./Lane";
import { usePainter } from "./painter";
import { hatch, paintSpans } from "./paintLane";
import { scrub } from "./pressLane";

const HEIGHT = 14;

export function PredictedLane({
  character,
  slots,
}: {
  character: Character;
  slots: readonly (Item & TimelineSlot)[];
}) {
  const workspace = useWorkspace();
  const painter = usePainter();
  return (
    <Lane
      label={`Prediction for ${character.name}: ${count(slots.length, "slot")}`}
      height={HEIGHT}
      items={slots}
      describe={(slot) => describeEvidence(slot) || "Predicted"}
      onPointerDown={(event) => scrub(workspace, painter, event)}
      paint={(surface) => {
        paintSpans(surface, slots, colourOf(character));
        hatch(surface);
      }}
    />
  );
}
