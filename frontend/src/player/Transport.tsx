import {
  Pause,
  Play,
  Repeat,
  SkipBack,
  SkipForward,
  StepBack,
  StepForward,
  Volume2,
  VolumeX,
} from "lucide-react";
import { useStore } from "zustand";
import { ActionButton } from "../actions/ActionButton";
import { playback } from "../actions/playback";
import { Menu, MenuItem } from "../ui/Menu";
import { useWorkspace } from "../workspace/workspace";
import { SPEEDS } from "./player";

export function Transport() {
  const { player } = useWorkspace();
  const playing = useStore(player.store, (state) => state.playing);
  const muted = useStore(player.store, (state) => state.muted);
  const looping = useStore(player.store, ({ loop }) => loop !== null);
  const rate = useStore(player.store, (state) => state.rate || state.speed);
  return (
    <div className="transport">
      <ActionButton action={playback.previousCut} icon={SkipBack} />
      <ActionButton action={playback.previousFrame} icon={StepBack} />
      <ActionButton action={playback.play} icon={playing ? Pause : Play} className="icon-button play" />
      <ActionButton action={playback.nextFrame} icon={StepForward} />
      <ActionButton action={playback.nextCut} icon={SkipForward} />
      <Menu
        keepsKeys
        trigger={
          <button className="button quiet speed" aria-label={`Speed: ${rate}×`} title="Speed ([ and ])">
            {rate}×
          </button>
        }
      >
        {SPEEDS.map((speed) => (
          <MenuItem key={speed} onSelect={() => player.setSpeed(speed)}>
            {speed}×
          </MenuItem>
        ))}
      </Menu>
      <ActionButton action={playback.loop} icon={Repeat} pressed={looping} />
      <ActionButton action={playback.mute} icon={muted ? VolumeX : Volume2} />
    </div>
  );
}
