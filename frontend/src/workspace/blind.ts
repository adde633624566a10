/** Ground truth is marked blind: predictions show once it is finished, or when the user asks for them. */

import type { Editor } from "../editing/editor";
import { byStart, DONE, laneOf, UNSURE } from "../editing/lanes";
import { parameter, setParameter } from "./address";
import type { Workspace } from "./workspace";

/** Every frame is done or unsure. */
export function isFinished({ lanes }: Editor, frames: number): boolean {
  const marked = [...laneOf(lanes, DONE), ...laneOf(lanes, UNSURE)].sort(byStart);
  return (
    marked.reduce((reached, { start, end }) => (start > reached ? reached : Math.max(reached, end)), 0) ===
    frames
  );
}

/** Asked when a video opens. Finishing the last shot reveals nothing by itself, as refining comes next. */
export function opensWithPredictions(editor: Editor, frames: number): boolean {
  const choice = parameter("predictions");
  if (choice) return choice === "shown";
  return isFinished(editor, frames) || Boolean(editor.store.getState().saved?.fromPrediction);
}

export function showPredictions({ store }: Workspace, shown: boolean): void {
  setParameter("predictions", shown ? "shown" : "hidden");
  store.setState({ predictionsShown: shown });
}
