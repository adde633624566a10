import "./still.css";
import type { ReactNode } from "react";
import { Picture } from "../player/Picture";
import type { Player } from "../player/player";
import type { ReadyVideo } from "../videos/api";

/** The frame that a player of its own is at, with `children` over it. */
export function Still({
  video,
  player,
  children,
}: {
  video: ReadyVideo;
  player: Player;
  children: ReactNode;
}) {
  return (
    <div className="still">
      <Picture video={video} player={player}>
        {children}
      </Picture>
    </div>
  );
}
