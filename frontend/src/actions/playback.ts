import { zoom } from "../timeline/view";
import type { Workspace } from "../workspace/workspace";
import type { Action } from "./action";

export const playback = {
  play: { label: "Play or pause", keys: ["Space"], run: ({ player }) => player.togglePlaying() },
  previousFrame: {
    label: "Previous frame",
    keys: ["ArrowLeft"],
    repeats: true,
    run: ({ player }) => player.pause(player.frame - 1),
  },
  nextFrame: {
    label: "Next frame",
    keys: ["ArrowRight"],
    repeats: true,
    run: ({ player }) => player.pause(player.frame + 1),
  },
  back: {
    label: "Back a second",
    keys: ["Shift+ArrowLeft"],
    repeats: true,
    run: ({ player }) => player.jump(-1),
  },
  on: {
    label: "Forward a second",
    keys: ["Shift+ArrowRight"],
    repeats: true,
    run: ({ player }) => player.jump(1),
  },
  first: { label: "First frame", keys: ["Home"], run: ({ player }) => player.seek(0) },
  last: { label: "Last frame", keys: ["End"], run: ({ player }) => player.pause(Infinity) },
  mute: { label: "Sound on or off", keys: ["M"], run: ({ player }) => player.toggleMuted() },
} satisfies Record<string, Action>;

function zoomAtPlayhead({ store, player }: Workspace, factor: number): void {
  const { view } = store.getState();
  const inSight = view.start <= player.frame && player.frame < view.end;
  const anchor = inSight ? player.frame : (view.start + view.end) / 2;
  store.setState({ view: zoom(view, factor, anchor, player.clock.frames) });
}

export const zooming = {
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
    keys: ["0"],
    run: ({ store, player }) => store.setState({ view: { start: 0, end: player.clock.frames } }),
  },
} satisfies Record<string, Action>;
