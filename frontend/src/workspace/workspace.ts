import { createContext, use } from "react";
import { createStore, type StoreApi, useStore } from "zustand";
import type { Character } from "../api/types";
import { choose, chosenIn, useCastState } from "../cast/state";
import type { Editor } from "../editing/editor";
import { byCharacter, type Change, type Slot } from "../editing/slots";
import type { Player } from "../player/player";
import type { View } from "../timeline/view";
import type { ReadyVideo } from "../videos/api";

export interface WorkspaceState {
  view: View;
  selected: string | null;
  /** The first frame of a slot being marked by key. */
  markIn: number | null;
  /** Off while ground truth is marked blind: no predicted slot, box or score may show. */
  predictionsShown: boolean;
  dialog: "keys" | "import" | "run" | null;
}

/** One open video, and everything that an action may read or change. */
export interface Workspace {
  video: ReadyVideo;
  cast: Character[];
  player: Player;
  editor: Editor;
  store: StoreApi<WorkspaceState>;
}

export function createWorkspaceStore(frames: number): StoreApi<WorkspaceState> {
  return createStore<WorkspaceState>(() => ({
    view: { start: 0, end: frames },
    selected: null,
    markIn: null,
    predictionsShown: true,
    dialog: null,
  }));
}

export const WorkspaceContext = createContext<Workspace | null>(null);

export function useWorkspace(): Workspace {
  const workspace = use(WorkspaceContext);
  if (!workspace) throw new Error("No video is open.");
  return workspace;
}

/** A value that may depend on any part of the workspace. It is compared by identity. */
export function useDerived<T>(derive: (workspace: Workspace) => T): T {
  const workspace = useWorkspace();
  const read = () => derive(workspace);
  useStore(workspace.player.store, read);
  useStore(workspace.editor.store, read);
  useCastState(read);
  return useStore(workspace.store, read);
}

/** The chosen character's true slots. */
export function chosenLane({ cast, editor }: Workspace): Slot[] {
  const character = chosenIn(cast);
  return (character && byCharacter(editor.store.getState().slots).get(character.id)) ?? [];
}

/** A selection only counts in the chosen lane, so keys never change a lane that the user has left. */
export function selectedSlot({ cast, editor, store }: Workspace): Slot | undefined {
  const { selected } = store.getState();
  const slot =
    selected === null ? undefined : editor.store.getState().slots.find(({ id }) => id === selected);
  return slot?.character === chosenIn(cast)?.id ? slot : undefined;
}

export function select({ store }: Workspace, slot: Slot | undefined): void {
  if (slot) choose(slot.character);
  store.setState({ selected: slot?.id ?? null });
}

export function edit(workspace: Workspace, change: Change): void {
  workspace.editor.perform(change);
  select(workspace, change.after[0]);
}
