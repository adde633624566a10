/** Going through two annotators' differences, with the ground truth in the editor. */

import type { Action } from "../actions/action";
import type { Lanes } from "../editing/lanes";
import { clear, cover, together } from "../editing/operations";
import { reviewing } from "../review/actions";
import { useReview } from "../review/state";
import { showRun } from "../runs/useShownRun";
import { parameter, setParameter } from "../workspace/address";
import type { Workspace } from "../workspace/workspace";
import type { Agreement } from "./types";

/** No run comes into sight, so the ground truth stays independent of every run. */
export function compareAnnotators({ store }: Workspace, { timelines: [one, other] }: Agreement): void {
  showRun(null);
  setParameter("compare", one ?? null);
  setParameter("against", other ?? null);
  setParameter("predictions", "shown");
  useReview.setState({ visited: null });
  store.setState({ predictionsShown: true, panel: "compare" });
}

function settlesOthers({ editor, kind }: Workspace): boolean {
  const sides = [parameter("compare"), parameter("against")];
  return kind === "truth" && sides.every((side) => side && Number(side) !== editor.timeline);
}

function sidesWith(label: string, key: string, there: "predicted" | "true"): Action {
  return {
    label,
    keys: [key],
    needs: "editing",
    enabled: (workspace) => settlesOthers(workspace) && useReview.getState().visited !== null,
    run: (workspace) => {
      const { editor } = workspace;
      const { visited } = useReview.getState();
      if (!visited) return;
      const span = { start: visited.start, end: visited.end };
      const steps = (["predicted", "true"] as const).flatMap((side) => {
        const lane = visited[side];
        return lane === null ? [] : [(lanes: Lanes) => (side === there ? cover : clear)(lanes, lane, span)];
      });
      editor.perform("Settle a difference", together(editor.lanes, steps));
      reviewing.next.run(workspace);
    },
  };
}

export const settling = {
  first: sidesWith("Settle a difference: the first is right", "(", "predicted"),
  second: sidesWith("Settle a difference: the second is right", ")", "true"),
} satisfies Record<string, Action>;
