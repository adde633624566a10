import { chosenIn } from "../cast/state";
import { type Change, deleteSlot, drawSlot, moveSlot, type Slot, trimSlot } from "../editing/slots";
import { chosenLane, edit, select, selectedSlot, type Workspace } from "../workspace/workspace";
import type { Action } from "./action";

function onSelected(
  change: (lane: Slot[], slot: Slot, playhead: number, frames: number) => Change,
): Pick<Action, "enabled" | "run"> {
  return {
    enabled: (workspace) => selectedSlot(workspace) !== undefined,
    run: (workspace) => {
      const slot = selectedSlot(workspace);
      const { frame, clock } = workspace.player;
      if (slot) edit(workspace, change(chosenLane(workspace), slot, frame, clock.frames));
    },
  };
}

function visit(workspace: Workspace, slot: Slot | undefined): void {
  if (!slot) return;
  select(workspace, slot);
  workspace.player.pause(slot.start);
}

export const slots = {
  markIn: {
    label: "Start a slot at this frame",
    keys: ["I"],
    enabled: ({ cast }) => cast.length > 0,
    run: ({ store, player }) => store.setState({ markIn: player.frame, selected: null }),
  },
  markOut: {
    label: "End the slot with this frame",
    keys: ["O"],
    enabled: ({ store }) => store.getState().markIn !== null,
    run: (workspace) => {
      const { cast, store, player } = workspace;
      const character = chosenIn(cast);
      const { markIn } = store.getState();
      if (!character || markIn === null) return;
      const span = { start: Math.min(markIn, player.frame), end: Math.max(markIn, player.frame) + 1 };
      store.setState({ markIn: null });
      edit(workspace, drawSlot(chosenLane(workspace), character.id, span));
    },
  },
  nextSlot: {
    label: "Select the next slot",
    keys: ["S"],
    repeats: true,
    run: (workspace) => {
      const current = selectedSlot(workspace);
      visit(
        workspace,
        chosenLane(workspace).find((slot) => slot.end > workspace.player.frame && slot !== current),
      );
    },
  },
  previousSlot: {
    label: "Select the previous slot",
    keys: ["Shift+S"],
    repeats: true,
    run: (workspace) =>
      visit(
        workspace,
        chosenLane(workspace).findLast((slot) => slot.start < workspace.player.frame),
      ),
  },
  trimStart: {
    label: "Trim its start to this frame",
    keys: ["Shift+I"],
    ...onSelected((lane, slot, playhead, frames) => trimSlot(lane, slot, "start", playhead, frames)),
  },
  trimEnd: {
    label: "Trim its end to this frame",
    keys: ["Shift+O"],
    ...onSelected((lane, slot, playhead, frames) => trimSlot(lane, slot, "end", playhead + 1, frames)),
  },
  move: { label: "Move it to this frame", keys: ["G"], ...onSelected(moveSlot) },
  remove: {
    label: "Delete the slot",
    keys: ["Delete", "Backspace"],
    ...onSelected((_, slot) => deleteSlot(slot)),
  },
  drop: {
    label: "Drop the mark or selection",
    keys: ["Escape"],
    run: ({ store }) => store.setState({ markIn: null, selected: null }),
  },
  undo: {
    label: "Undo",
    keys: ["Mod+Z"],
    repeats: true,
    enabled: ({ editor }) => editor.store.getState().undoable.length > 0,
    run: ({ editor }) => editor.undo(),
  },
  redo: {
    label: "Redo",
    keys: ["Mod+Shift+Z", "Mod+Y"],
    repeats: true,
    enabled: ({ editor }) => editor.store.getState().redoable.length > 0,
    run: ({ editor }) => editor.redo(),
  },
} satisfies Record<string, Action>;
