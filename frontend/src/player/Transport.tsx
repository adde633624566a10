import { Pause, Play, StepBack, StepForward, Volume2, VolumeX } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import { ActionButton } from "../actions/ActionButton";
import { playback } from "../actions/playback";
import { timecode } from "../ui/format";
import { useWorkspace } from "../workspace/workspace";

export function Transport() {
  const { player } = useWorkspace();
  const { clock } = player;
  const { frame, playing, muted } = useStore(player.store);
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <div className="transport">
      <p className="time">
        <b>{timecode(clock.timeOf(frame))}</b> / {timecode(clock.duration)}
      </p>
      <div>
        <ActionButton action={playback.previousFrame} icon={StepBack} />
        <ActionButton action={playback.play} icon={playing ? Pause : Play} className="icon-button play" />
        <ActionButton action={playback.nextFrame} icon={StepForward} />
      </div>
      <div>
        <label>
          Frame
          <input
            inputMode="numeric"
            value={typed ?? frame}
            onFocus={({ target }) => target.select()}
            onChange={({ target }) => setTyped(target.value.replace(/\D/g, ""))}
            onBlur={() => setTyped(null)}
            onKeyDown={({ key, currentTarget }) => {
              if (key === "Enter" && typed) player.pause(Number(typed));
              if (key === "Enter" || key === "Escape") currentTarget.blur();
            }}
          />
        </label>
        <ActionButton action={playback.mute} icon={muted ? VolumeX : Volume2} />
      </div>
    </div>
  );
}
