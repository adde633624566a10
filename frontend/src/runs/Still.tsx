import "./still.css";
import { type ReactNode, useCallback } from "react";
import { useStore } from "zustand";
import type { Player } from "../player/player";
import { Problem } from "../ui/status";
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
  const { shown, failed } = useStore(player.store);
  const attach = useCallback((element: HTMLVideoElement) => player.attach(element), [player]);
  return (
    <div className="still">
      <video ref={attach} src={video.proxy_url} preload="auto" playsInline muted data-frame={shown} />
      {failed ? <Problem>The video didn't load. Check your connection.</Problem> : children}
    </div>
  );
}
