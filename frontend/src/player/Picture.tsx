import "./picture.css";
import { type ReactNode, useEffect, useRef } from "react";
import { useStore } from "zustand";
import { useShallow } from "zustand/react/shallow";
import { reload } from "../api/cache";
import { Problem, Spinner } from "../ui/status";
import type { ReadyVideo } from "../videos/api";
import type { Player } from "./player";

interface Props {
  video: ReadyVideo;
  player: Player;
  onClick?: () => void;
  /** What lies over the picture, once there is one. */
  children?: ReactNode;
}

/** A player's video, and why it shows nothing new when it doesn't. It fills its positioned parent. */
export function Picture({ video, player, onClick, children }: Props) {
  const { blank, muted, loading, stalled, failed } = useStore(
    player.store,
    useShallow(({ shown, muted, loading, stalled, failed }) => {
      return { blank: shown === null, muted, loading, stalled, failed };
    }),
  );
  const element = useRef<HTMLVideoElement>(null);
  const lastPicture = useRef<HTMLCanvasElement>(null);
  useEffect(() => (element.current ? player.attach(element.current) : undefined), [player]);
  useEffect(() => {
    if (element.current && lastPicture.current) copy(element.current, lastPicture.current);
    player.load(video.proxy_url);
  }, [player, video.proxy_url]);

  return (
    <>
      <video
        ref={element}
        className="picture"
        preload="auto"
        playsInline
        muted={muted}
        aria-busy={loading}
        onClick={onClick}
        // The proxy may have replaced the file, or the sign-in may have expired.
        onError={() => void reload("videos")}
      />
      <canvas ref={lastPicture} className="picture" hidden={!loading} aria-hidden />
      {!blank && !failed && children}
      {failed ? (
        <div className="picture-problem">
          <Problem>
            The video stopped loading. Check your connection
            {video.previewing
              ? ". If this browser can't play the file, it will once the video is converted."
              : ", and that this browser plays H.264."}
          </Problem>
          <button className="button" onClick={() => player.load(video.proxy_url)}>
            Try again
          </button>
        </div>
      ) : (
        (blank || stalled) && (
          <p className="picture-wait" role="status" aria-label="Loading the video">
            <Spinner />
            {video.previewing && !blank ? "Seeking is slower until the video is converted" : "Loading…"}
          </p>
        )
      )}
    </>
  );
}

/** The element goes black while it changes files. */
function copy(video: HTMLVideoElement, canvas: HTMLCanvasElement): void {
  if (!video.videoWidth) return;
  canvas.width = video.videoWidth;
  canvas.height = video.videoHeight;
  canvas.getContext("2d")?.drawImage(video, 0, 0);
}
