import { extentOf } from "../editing/lanes";
import { around, zoom } from "../timeline/view";
import { type Panel, say, selection, type Workspace } from "../workspace/workspace";
import type { Action } from "./action";

function zoomAtPlayhead({ store, player }: Workspace, factor: number): void {
  const { view } = store.getState();
  const inSight = view.start <= player.frame && player.frame < view.end;
  const anchor = inSight ? player.frame : (view.start + view.end) / 2;
  store.setState({ view: zoom(view, factor, anchor, player.clock.frames) });
}

function turnPage({ store, player }: Workspace, by: number): void {
  const { view } = store.getState();
  player.seek(player.frame + Math.round(by * (view.end - view.start)));
}

export const viewing = {
  zoomIn: {
    label: "Zoom in",
    keys: ["+", "="],
    repeats: true,
    run: (workspace) => zoomAtPlayhead(workspace, 2),
  },
  zoomOut: {
    label: "Zoom out",
    keys: ["-"],
    repeats: true,
    run: (workspace) => zoomAtPlayhead(workspace, 0.5),
  },
  fit: {
    label: "Show the whole video",
    keys: ["Shift+Z"],
    run: ({ store, player }) => store.setState({ view: { start: 0, end: player.clock.frames } }),
  },
  fitSelection: {
    label: "Zoom to the selection",
    keys: ["Shift+F"],
    enabled: (workspace) => selection(workspace).length > 0,
    run: (workspace) =>
      workspace.store.setState({ view: around(extentOf(selection(workspace)), workspace.video.frames) }),
  },
  pageBack: {
    label: "Back a screenful",
    keys: ["PageUp"],
    repeats: true,
    run: (workspace) => turnPage(workspace, -1),
  },
  pageOn: {
    label: "Forward a screenful",
    keys: ["PageDown"],
    repeats: true,
    run: (workspace) => turnPage(workspace, 1),
  },
  snapping: {
    label: "Snapping",
    keys: ["Shift+G"],
    run: (workspace) => {
      const snapping = !workspace.store.getState().snapping;
      workspace.store.setState({ snapping });
      say(workspace, `Snapping is ${snapping ? "on" : "off"}`);
    },
  },
} satisfies Record<string, Action>;

function toggles(label: string, key: string, panel: Panel): Action {
  return {
    label,
    keys: [key],
    run: ({ store }) => store.setState((state) => ({ panel: state.panel === panel ? null : panel })),
  };
}

export const panels: Record<Panel, Action> = {
  runs: toggles("Runs panel", "Shift+R", "runs"),
  compare: toggles("Compare", "Shift+W", "compare"),
  correct: toggles("Correct", "Shift+E", "correct"),
  team: toggles("Review and comments", "Shift+T", "team"),
  slots: toggles("List of slots", "Shift+L", "slots"),
  history: toggles("History", "Shift+H", "history"),
  guideline: toggles("Guideline", "Shift+Q", "guideline"),
};
