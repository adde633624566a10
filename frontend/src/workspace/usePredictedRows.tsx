import { useEffect, useMemo } from "react";
import { useStore } from "zustand";
import type { Character } from "../api/types";
import { toLanes } from "../editing/lanes";
import { iouOf, ratio } from "../runs/describe";
import { useShownRun } from "../runs/useShownRun";
import type { RowExtras } from "../timeline/CharacterRow";
import { PredictedLane } from "../timeline/PredictedLane";
import type { Workspace } from "./workspace";

/** The shown run's lane and IoU for each character, unless the user is marking blind. */
export function usePredictedRows({ video, editor, store }: Workspace): (character: Character) => RowExtras {
  const shown = useShownRun(video, editor);
  const allowed = useStore(store, (state) => state.predictionsShown);
  const [predicted, score] = allowed ? [shown.predicted, shown.score] : [];
  const { subject } = shown;
  const lanes = useMemo(
    () => predicted && toLanes(predicted.map((slot) => ({ ...slot, lane: slot.character }))),
    [predicted],
  );
  useEffect(() => editor.setBlind(!lanes), [editor, lanes]);

  return useMemo(
    () => (character) => {
      if (!lanes || (subject !== null && subject !== character.id)) return {};
      const iou = iouOf(score, character.id);
      const caveat =
        score?.truth_origin !== "blind" ? " · not independent" : score.provisional ? " · provisional" : "";
      return {
        above: <PredictedLane character={character} slots={lanes.get(character.id) ?? []} />,
        caption: iou === null ? "No ground truth" : `IoU ${ratio(iou)}${caveat}`,
      };
    },
    [lanes, score, subject],
  );
}
