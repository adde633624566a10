import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { useStore } from "zustand";
import type { FrameClock } from "../../player/clock";
import { Player } from "../../player/player";
import { Awaiting, Problem } from "../../ui/status";
import { clockQuery, isReady, type ReadyVideo, videoQuery } from "../../videos/api";
import type { SearchResult } from "../types";

interface Props {
  result: SearchResult;
  playing: boolean;
  /** The result's last frame has been shown. */
  onEnd: () => void;
  onToggle: () => void;
}

/** `next` is the first result in another video, whose clock is fetched ahead. */
export function ResultPlayer({ next, ...props }: Props & { next?: SearchResult }) {
  const video = useQuery(videoQuery(props.result.video));
  const coming = useQuery(videoQuery((next ?? props.result).video)).data;
  return (
    <div className="result-stage">
      {video.data && isReady(video.data) ? (
        <WithClock key={video.data.id} video={video.data} {...props} />
      ) : (
        <Awaiting queries={[video]} />
      )}
      {coming && isReady(coming) && <Prefetch video={coming} />}
    </div>
  );
}

function Prefetch({ video }: { video: ReadyVideo }) {
  useQuery(clockQuery(video));
  return null;
}

function WithClock(props: Props & { video: ReadyVideo }) {
  const clock = useQuery(clockQuery(props.video));
  return clock.data ? <Picture clock={clock.data} {...props} /> : <Awaiting queries={[clock]} />;
}

function Picture({
  video,
  clock,
  result,
  playing,
  onEnd,
  onToggle,
}: Props & { video: ReadyVideo; clock: FrameClock }) {
  const { start, end } = result;
  const [player] = useState(() => new Player(clock, start));
  const shown = useStore(player.store, (state) => state.shown);
  const failed = useStore(player.store, (state) => state.failed);
  const element = useRef<HTMLVideoElement>(null);
  const ended = useEffectEvent(onEnd);

  useEffect(() => (element.current ? player.attach(element.current) : undefined), [player]);
  useEffect(() => player.pause(start), [player, start, end]);
  useEffect(() => {
    if (!playing) return;
    const last = end - 1;
    if (player.frame >= last) player.pause(start);
    const stop = player.store.subscribe(({ frame, shown }) => {
      if (frame < last || shown !== frame) return;
      stop();
      player.pause(last);
      ended();
    });
    // A result of one frame has nothing to play: showing it is all.
    if (start < last) player.togglePlaying();
    else player.pause(start);
    return () => {
      stop();
      player.pause(Math.min(player.frame, last));
    };
  }, [player, playing, start, end]);

  return (
    <>
      <video
        ref={element}
        src={video.proxy_url}
        preload="auto"
        playsInline
        data-frame={shown}
        onClick={onToggle}
      />
      {failed && (
        <div className="empty">
          <Problem>
            The video stopped loading. Check your connection, and that this browser plays H.264.
          </Problem>
          <button className="button" onClick={() => player.reload()}>
            Try again
          </button>
        </div>
      )}
    </>
  );
}
