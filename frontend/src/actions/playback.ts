import { extentOf, shotAt } from "../editing/lanes";
import { SPEEDS } from "../player/player";
import { currentShot, selection, type Workspace } from "../workspace/workspace";
import type { Action } from "./action";

function changeSpeed({ player }: Workspace, by: number): void {
  const speed = SPEEDS[SPEEDS.indexOf(player.speed) + by];
  if (speed) player.setSpeed(speed);
}

export const playback = {
  play: { label: "Play or pause", keys: ["Space"], run: ({ player }) => player.togglePlaying() },
  rewind: { label: "Play backwards; again for faster", keys: ["J"], run: ({ player }) => player.shuttle(-1) },
  stop: { label: "Stop", keys: ["K"], run: ({ player }) => player.pause() },
  forward: { label: "Play forwards; again for faster", keys: ["L"], run: ({ player }) => player.shuttle(1) },
  slower: { label: "Slower", keys: ["["], run: (workspace) => changeSpeed(workspace, -1) },
  faster: { label: "Faster", keys: ["]"], run: (workspace) => changeSpeed(workspace, 1) },
  loop: {
    label: "Loop the slot, or else the shot",
    keys: ["P"],
    run: (workspace) => {
      const { player } = workspace;
      const items = selection(workspace);
      if (player.store.getState().loop) player.pause();
      else player.loop(items.length ? extentOf(items) : currentShot(workspace));
    },
  },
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
  previousCut: {
    label: "Previous cut",
    keys: ["ArrowUp"],
    repeats: true,
    run: ({ editor, player }) =>
      player.pause(shotAt(editor.lanes, player.frame - 1, player.clock.frames).start),
  },
  nextCut: {
    label: "Next cut",
    keys: ["ArrowDown"],
    repeats: true,
    run: (workspace) => workspace.player.pause(currentShot(workspace).end),
  },
  first: { label: "First frame", keys: ["Home"], run: ({ player }) => player.seek(0) },
  last: { label: "Last frame", keys: ["End"], run: ({ player }) => player.pause(Infinity) },
  mute: { label: "Sound on or off", keys: ["M"], run: ({ player }) => player.toggleMuted() },
} satisfies Record<string, Action>;
