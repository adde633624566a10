import { chosenIn } from "../cast/state";
import { describeSpan, laneName } from "../editing/describe";
import { extentOf, isSlot, type Item, slotsIn, type Span } from "../editing/lanes";
import { draw } from "../editing/operations";
import type { Step } from "../editing/outbox";
import { closeLiveMarks } from "../workspace/liveMarking";
import { chosenLane, edit, say, select, selection, type Workspace } from "../workspace/workspace";
import type { Action } from "./action";

/** From the mark that I left to the playhead, both included. */
export function markedSpan({ store, player }: Workspace): Span | null {
  const { markIn } = store.getState();
  if (markIn === null) return null;
  return { start: Math.min(markIn, player.frame), end: Math.max(markIn, player.frame) + 1 };
}

export function visit(workspace: Workspace, slot: Item | undefined): void {
  if (!slot) return;
  select(workspace, [slot]);
  workspace.player.pause(slot.start);
  say(workspace, `${laneName(workspace.cast, slot.lane)}, ${describeSpan(slot, workspace.player.clock)}`);
}

function nextSlot(workspace: Workspace): Item | undefined {
  const { selected } = workspace.store.getState();
  return chosenLane(workspace).find(({ id, end }) => end > workspace.player.frame && !selected.has(id));
}

/** Undo may reach far back, so it says where. */
function report(workspace: Workspace, step: Step | undefined): void {
  if (!step) return;
  const slots = [...step.before, ...step.after].filter(isSlot);
  const where = slots.length ? `, ${describeSpan(extentOf(slots), workspace.player.clock)}` : "";
  say(workspace, step.label + where);
}

export const marking = {
  markIn: {
    label: "Start a slot at this frame",
    keys: ["I"],
    needs: "editing",
    run: ({ store, player }) => store.setState({ markIn: player.frame, selected: new Set(), said: "" }),
  },
  markOut: {
    label: "End the slot with this frame",
    keys: ["O"],
    needs: "editing",
    enabled: ({ store, cast }) => cast.length > 0 && store.getState().markIn !== null,
    run: (workspace) => {
      const [character, span] = [chosenIn(workspace.cast), markedSpan(workspace)];
      workspace.store.setState({ markIn: null });
      if (character && span) edit(workspace, "Draw", draw(workspace.editor.lanes, character.id, span));
    },
  },
  nextSlot: {
    label: "Select the next slot",
    keys: ["S"],
    repeats: true,
    run: (workspace) => visit(workspace, nextSlot(workspace)),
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
  addSlot: {
    label: "Select the next slot as well",
    keys: ["Shift+A"],
    repeats: true,
    run: (workspace) => {
      const next = nextSlot(workspace);
      if (next) select(workspace, [...selection(workspace), next]);
    },
  },
  selectAll: {
    label: "Select the lane; again for all lanes",
    keys: ["Mod+A"],
    run: (workspace) => {
      const { selected } = workspace.store.getState();
      const lane = chosenLane(workspace);
      select(workspace, lane.every(({ id }) => selected.has(id)) ? slotsIn(workspace.editor.lanes) : lane);
    },
  },
  drop: {
    label: "Deselect; turn everyone off; leave shots",
    keys: ["Escape"],
    run: (workspace) => {
      const { shotByShot, markIn, selected } = workspace.store.getState();
      const stays = shotByShot && (markIn !== null || selected.size > 0);
      closeLiveMarks(workspace);
      workspace.store.setState({ shotByShot: stays, markIn: null, selected: new Set(), said: "" });
    },
  },
  undo: {
    label: "Undo",
    keys: ["Mod+Z"],
    needs: "editing",
    repeats: true,
    enabled: ({ editor, store }) =>
      editor.store.getState().undoable.length > 0 || store.getState().live.size > 0,
    run: (workspace) => {
      const { editor, store } = workspace;
      const { live } = store.getState();
      // A wrong key while the video plays is taken back before it becomes a slot.
      if (live.size) store.setState({ live: new Map([...live].slice(0, -1)), said: "" });
      else report(workspace, editor.undo());
    },
  },
  redo: {
    label: "Redo",
    keys: ["Mod+Shift+Z", "Mod+Y"],
    needs: "editing",
    repeats: true,
    enabled: ({ editor }) => editor.store.getState().redoable.length > 0,
    run: (workspace) => report(workspace, workspace.editor.redo()),
  },
} satisfies Record<string, Action>;
