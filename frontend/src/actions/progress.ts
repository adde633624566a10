import { describeSpan } from "../editing/describe";
import { DONE, laneOf, type Span, UNSURE } from "../editing/lanes";
import { cover } from "../editing/operations";
import { shotToMark, toggleOver } from "../shots/ticking";
import { say, type Workspace } from "../workspace/workspace";
import type { Action } from "./action";
import { markedSpan } from "./marking";

function toggle(workspace: Workspace, lane: number, state: string): void {
  const span = markedSpan(workspace) ?? shotToMark(workspace);
  if (!span) return;
  const marked = toggleOver(workspace, lane, span, [`Mark as ${state}`, `Mark as not ${state}`]);
  workspace.store.setState({ markIn: null });
  say(workspace, `${describeSpan(span, workspace.player.clock)} is ${marked ? "" : "no longer "}${state}`);
}

function finish(workspace: Workspace, span: Span): void {
  const { editor, player, video } = workspace;
  // With nothing done, the whole video counts already, so marking all of it changes no score.
  const neutral = !laneOf(editor.lanes, DONE).length && span.end - span.start === video.frames;
  editor.perform("Mark as done", cover(editor.lanes, DONE, span), neutral);
  say(workspace, `${describeSpan(span, player.clock)} is done`);
}

export const progress = {
  done: {
    label: "Done: since I, or else this shot",
    keys: ["D"],
    needs: "editing",
    run: (workspace) => toggle(workspace, DONE, "done"),
  },
  unsure: {
    label: "Unsure: since I, or else this shot",
    keys: ["U"],
    needs: "editing",
    run: (workspace) => toggle(workspace, UNSURE, "unsure"),
  },
  doneSoFar: {
    label: "Done up to this frame",
    keys: ["Shift+D"],
    needs: "editing",
    run: (workspace) => finish(workspace, { start: 0, end: workspace.player.frame + 1 }),
  },
  allDone: {
    label: "The whole video is done",
    keys: ["Mod+Enter"],
    needs: "editing",
    run: (workspace) => finish(workspace, { start: 0, end: workspace.video.frames }),
  },
} satisfies Record<string, Action>;
