import "./stack.css";
import { useEffect, useMemo } from "react";
import type { Character } from "../api/types";
import { iouOf, ratio } from "../runs/describe";
import type { RowExtras } from "../timeline/CharacterRow";
import { useWorkspace } from "../workspace/workspace";
import { sways, useMarked, useScore, useStack } from "./comparison";
import { StackedLane } from "./StackedLane";
import { VerdictLane } from "./VerdictLane";

/** For each character: the other timelines' lanes, where the compared two agree, and their IoU. */
export function useStackedRows(): (character: Character) => RowExtras {
  const { editor } = useWorkspace();
  const { above, pair, shown } = useStack();
  const marked = useMarked(pair?.truth);
  const score = useScore(pair).data;
  const blind = !above.some(sways);
  useEffect(() => editor.setBlind(blind), [editor, blind]);

  return useMemo(
    () => (character) => {
      const covers = ({ subject }: { subject: number | null }) =>
        subject === null || subject === character.id;
      const compared = pair && covers(pair.judged) && covers(pair.truth);
      const iou = iouOf(score, character.id);
      const caveat =
        score?.truth_origin !== "blind" ? " · not independent" : score.provisional ? " · provisional" : "";
      const lanes = above
        .filter(covers)
        .map((timeline) => (
          <StackedLane
            key={timeline.id}
            {...{ timeline, character }}
            title={timeline.id === shown ? "Prediction for" : `${timeline.name} of`}
            named={above.length > 1 || timeline.id !== shown}
          />
        ));
      if (!compared) return { above: lanes };
      let caption = iou === null ? "No ground truth" : `IoU ${ratio(iou)}${caveat}`;
      // A run against its own correction is no score: it shows what has been corrected.
      if (score && pair.truth.source === pair.judged.id) {
        const own = score.characters.find((each) => each.character === character.id);
        caption = (own?.iou ?? 1) === 1 ? "As the run had it" : "Corrected";
      }
      return {
        above: (
          <>
            {lanes}
            {marked && <VerdictLane pair={pair} character={character} />}
          </>
        ),
        caption,
      };
    },
    [above, pair, shown, marked, score],
  );
}
