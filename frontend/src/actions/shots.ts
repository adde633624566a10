import { CUTS, itemAt, laneOf } from "../editing/lanes";
import { move, toggleCut } from "../editing/operations";
import { finishShot, repeatCamera } from "../shots/ticking";
import { around, zoom } from "../timeline/view";
import { closeLiveMarks } from "../workspace/liveMarking";
import { currentShot, say, type Workspace } from "../workspace/workspace";
import type { Action } from "./action";

const SECONDS_IN_SIGHT = 180;

const shotByShot = ({ store }: Workspace) => store.getState().shotByShot;

export function toggleCutAt(workspace: Workspace, frame: number): void {
  const { editor, video } = workspace;
  const change = toggleCut(editor.lanes, frame, video.frames);
  editor.perform(change.before.length ? "Remove a cut" : "Add a cut", change);
  if (change.before.length || change.after.length)
    say(workspace, `${change.before.length ? "Removed the" : "Added a"} cut at frame ${frame}`);
}

export const shots = {
  mode: {
    label: "Shot by shot, or back",
    keys: ["V"],
    run: (workspace) => {
      const { store, player } = workspace;
      const { frames, duration } = player.clock;
      closeLiveMarks(workspace);
      store.setState({ shotByShot: !shotByShot(workspace), selected: new Set(), markIn: null, said: "" });
      if (!shotByShot(workspace)) return;
      const shot = currentShot(workspace);
      player.pause(shot.start);
      const { view } = store.getState();
      const factor = ((view.end - view.start) * duration) / frames / SECONDS_IN_SIGHT;
      if (factor > 1) store.setState({ view: zoom(view, factor, player.frame, frames) });
      else if (view.end - view.start < shot.end - shot.start) store.setState({ view: around(shot, frames) });
    },
  },
  finish: {
    label: "This shot is done: next",
    keys: ["Enter"],
    needs: "editing",
    enabled: shotByShot,
    run: finishShot,
  },
  sameCamera: {
    label: "Same as this camera's last shot",
    keys: ["A"],
    needs: "editing",
    enabled: shotByShot,
    run: (workspace) =>
      void repeatCamera(workspace).catch((error: unknown) => say(workspace, (error as Error).message)),
  },
  cut: {
    label: "Add or remove a cut here",
    keys: ["X"],
    needs: "editing",
    run: (workspace) => toggleCutAt(workspace, workspace.player.frame),
  },
  moveCut: {
    label: "Move the nearest cut here",
    keys: ["Shift+X"],
    needs: "editing",
    run: (workspace) => {
      const { editor, player, video } = workspace;
      const { start, end } = currentShot(workspace);
      const [cut] = [start, end]
        .sort((a, b) => Math.abs(a - player.frame) - Math.abs(b - player.frame))
        .flatMap((edge) => itemAt(laneOf(editor.lanes, CUTS), edge) ?? []);
      if (cut)
        editor.perform("Move a cut", move(editor.lanes, [cut], player.frame - cut.start, video.frames));
    },
  },
} satisfies Record<string, Action>;
