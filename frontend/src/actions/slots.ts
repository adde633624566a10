import type { Character } from "../api/types";
import { type Change, type Edge, extentOf, isSlot, type Item, itemAt, type Lanes } from "../editing/lanes";
import { merge, move, reassign, remove, split, trim } from "../editing/operations";
import { chosenLane, edit, say, select, selection, type Workspace } from "../workspace/workspace";
import type { Action } from "./action";

export const DETAILS_FIELD = "slot-start";

interface Selected {
  lanes: Lanes;
  items: readonly Item[];
  playhead: number;
  frames: number;
  cast: Character[];
}

/** With `edge`, the player goes to the frame just inside it, which shows whether the edge is right. */
function onSelected(name: string, change: (selected: Selected) => Change, edge?: Edge) {
  return {
    needs: "editing" as const,
    enabled: (workspace: Workspace) => selection(workspace).length > 0,
    run: (workspace: Workspace) => {
      const { editor, player, video, cast } = workspace;
      const items = selection(workspace);
      const made = change({ lanes: editor.lanes, items, playhead: player.frame, frames: video.frames, cast });
      if (!made.before.length) return;
      edit(workspace, name, made);
      const { start, end } = extentOf(made.after);
      if (edge) player.pause(edge === "start" ? start : end - 1);
    },
  };
}

function nudges(edge: Edge, by: number) {
  const change = ({ lanes, items, frames }: Selected) =>
    trim(lanes, items, edge, (item) => item[edge] + by, frames);
  return { repeats: true, ...onSelected("Nudge", change, edge) };
}

function slides(by: number) {
  return {
    repeats: true,
    ...onSelected("Move", ({ lanes, items, frames }) => move(lanes, items, by, frames), "start"),
  };
}

/** The lane `by` rows from each slot's own: as many of them as keeps every slot in the cast. */
export function rowsAway(cast: readonly Character[], slots: readonly Item[], by: number) {
  const row = (lane: number) => cast.findIndex(({ id }) => id === lane);
  const rows = [...new Set(slots.map(({ lane }) => lane))].map(row);
  const possible = Math.max(-Math.min(...rows), Math.min(by, cast.length - 1 - Math.max(...rows)));
  return (slot: Item) => cast[row(slot.lane) + possible]?.id ?? slot.lane;
}

function passes(by: number) {
  return onSelected("Reassign", ({ lanes, items, frames, cast }) => {
    const slots = items.filter(isSlot);
    return reassign(lanes, slots, rowsAway(cast, slots, by), 0, frames);
  });
}

export const slots = {
  details: {
    label: "Type its times and note",
    keys: ["Enter"],
    enabled: (workspace) => !workspace.store.getState().shotByShot && selection(workspace).length > 0,
    run: () => document.getElementById(DETAILS_FIELD)?.focus(),
  },
  trimStart: {
    label: "Trim its start to this frame",
    keys: ["Shift+I"],
    ...onSelected("Trim", ({ lanes, items, playhead, frames }) =>
      trim(lanes, items, "start", () => playhead, frames),
    ),
  },
  trimEnd: {
    label: "Trim its end to this frame",
    keys: ["Shift+O"],
    ...onSelected("Trim", ({ lanes, items, playhead, frames }) =>
      trim(lanes, items, "end", () => playhead + 1, frames),
    ),
  },
  startEarlier: { label: "Nudge its start back", keys: [","], ...nudges("start", -1) },
  startLater: { label: "Nudge its start on", keys: ["."], ...nudges("start", 1) },
  endEarlier: { label: "Nudge its end back", keys: ["<"], ...nudges("end", -1) },
  endLater: { label: "Nudge its end on", keys: [">"], ...nudges("end", 1) },
  earlier: { label: "Move it back a frame", keys: ["Mod+ArrowLeft"], ...slides(-1) },
  later: { label: "Move it on a frame", keys: ["Mod+ArrowRight"], ...slides(1) },
  move: {
    label: "Move it to this frame",
    keys: ["G"],
    ...onSelected("Move", ({ lanes, items, playhead, frames }) =>
      move(lanes, items, playhead - extentOf(items).start, frames),
    ),
  },
  up: { label: "Give it to the lane above", keys: ["Shift+ArrowUp"], ...passes(-1) },
  down: { label: "Give it to the lane below", keys: ["Shift+ArrowDown"], ...passes(1) },
  split: {
    label: "Split at this frame",
    keys: ["B"],
    needs: "editing",
    run: (workspace) => {
      const { frame } = workspace.player;
      const unselected = itemAt(chosenLane(workspace), frame);
      const change = [selection(workspace), unselected ? [unselected] : []]
        .map((items) => split(items, frame))
        .find(({ before }) => before.length);
      if (!change) {
        say(workspace, "To split a slot, put the playhead inside it.");
        return;
      }
      workspace.editor.perform("Split", change);
      select(
        workspace,
        change.after.filter(({ start }) => start === frame),
      );
    },
  },
  merge: {
    label: "Merge them, or with the next",
    keys: ["Shift+B"],
    ...onSelected("Merge", ({ lanes, items }) => merge(lanes, items)),
  },
  remove: {
    label: "Delete the selection",
    keys: ["Delete", "Backspace"],
    ...onSelected("Delete", ({ items }) => remove(items)),
  },
} satisfies Record<string, Action>;
