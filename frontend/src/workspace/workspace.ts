import { createContext, use } from "react";
import { createStore, type StoreApi, useStore } from "zustand";
import type { Character, Project } from "../api/types";
import { choose, chosenIn, useCastState } from "../cast/state";
import type { Editor } from "../editing/editor";
import { type Change, isSlot, type Item, laneOf, type Lanes, shotAt, type Span } from "../editing/lanes";
import type { Player } from "../player/player";
import type { TimelineSummary } from "../review/types";
import type { View } from "../timeline/view";
import type { ReadyVideo } from "../videos/api";
import { parameter } from "./address";

export const PANELS = ["runs", "compare", "correct", "team", "slots", "history", "guideline"] as const;
export type Panel = (typeof PANELS)[number];

/** What a drag under way would do. */
interface Preview {
  lanes: Lanes;
  selected: readonly Item[];
  /** Where the playhead was before it began to follow the drag. */
  playhead: number;
  /** The edge that it has snapped to. */
  snapped?: number;
  marquee?: Span & { lanes: readonly number[] };
}

export interface WorkspaceState {
  view: View;
  selected: ReadonlySet<string>;
  preview: Preview | null;
  snapping: boolean;
  /** The first frame of a stretch being marked by I and O. */
  markIn: number | null;
  /** The characters whom live marking has turned on, and from which frame. */
  live: ReadonlyMap<number, number>;
  shotByShot: boolean;
  panel: Panel | null;
  /** Off while ground truth is marked blind: no predicted slot, box or score may show. */
  predictionsShown: boolean;
  /** What the last action did, for the status line and screen readers. */
  said: string;
  dialog: "keys" | "import" | "run" | null;
}

/** One open video, the timeline being edited, and everything that an action may read or change. */
export interface Workspace {
  project: Project;
  video: ReadyVideo;
  cast: Character[];
  player: Player;
  editor: Editor;
  /** Of the timeline being edited. */
  kind: TimelineSummary["kind"];
  store: StoreApi<WorkspaceState>;
}

export function createWorkspaceStore(frames: number, predictionsShown: boolean): StoreApi<WorkspaceState> {
  const panel = parameter("panel") ?? "runs";
  return createStore<WorkspaceState>(() => ({
    view: { start: 0, end: frames },
    selected: new Set(),
    preview: null,
    snapping: true,
    markIn: null,
    live: new Map(),
    shotByShot: parameter("mode") === "shots",
    panel: PANELS.find((each) => each === panel) ?? null,
    predictionsShown,
    said: "",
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

/** The playhead for the page's own text to follow. Laying that out at each step would slow a drag. */
export function restingFrame({ player, store }: Workspace): number {
  return store.getState().preview?.playhead ?? player.frame;
}

export function chosenLane({ cast, editor }: Workspace): readonly Item[] {
  const character = chosenIn(cast);
  return character ? laneOf(editor.lanes, character.id) : [];
}

export function currentShot({ editor, player }: Workspace): Span {
  return shotAt(editor.lanes, player.frame, player.clock.frames);
}

const selections = new WeakMap<ReadonlySet<string>, { lanes: Lanes; items: Item[] }>();

/** The selected items as they are now: the same array until they or the selection change. */
export function selection({ editor: { lanes }, store }: Workspace): readonly Item[] {
  const { selected } = store.getState();
  let known = selections.get(selected);
  if (known?.lanes !== lanes) {
    const searched = selected.size ? [...lanes.values()] : [];
    const items = searched.flatMap((lane) => lane.filter(({ id }) => selected.has(id)));
    selections.set(selected, (known = { lanes, items }));
  }
  return known.items;
}

export function select({ store }: Workspace, items: readonly Item[]): void {
  const [first] = items;
  if (first && isSlot(first) && items.every(({ lane }) => lane === first.lane)) choose(first.lane);
  store.setState({ selected: new Set(items.map(({ id }) => id)), said: "" });
}

export function say({ store }: Workspace, said: string): void {
  store.setState({ said });
}

/** Makes the change, and selects what it leaves. */
export function edit(workspace: Workspace, label: string, change: Change): void {
  workspace.editor.perform(label, change);
  select(workspace, change.after);
}
