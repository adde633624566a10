/** Ground truth is marked blind: predictions show only once the user has asked for them. */

import { parameter, setParameter } from "./address";
import type { Workspace } from "./workspace";

const choiceKey = ({ editor }: Pick<Workspace, "editor">) => `victer/predictions/${editor.timeline}`;

/** Even finished truth opens blind, as it may yet be refined. The sample has nothing to keep from anyone. */
export function opensWithPredictions({ editor, project }: Pick<Workspace, "editor" | "project">): boolean {
  const choice = parameter("predictions") ?? localStorage.getItem(choiceKey({ editor }));
  if (choice) return choice === "shown";
  return project.synthetic || Boolean(editor.store.getState().saved?.fromPrediction);
}

export function showPredictions(workspace: Workspace, shown: boolean): void {
  const choice = shown ? "shown" : "hidden";
  setParameter("predictions", choice);
  localStorage.setItem(choiceKey(workspace), choice);
  workspace.store.setState({ predictionsShown: shown });
}
