import { useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useState } from "react";
import type { FrameClock } from "../../player/clock";
import { Picture } from "../../player/Picture";
import { Player } from "../../player/player";
import { Awaiting } from "../../ui/status";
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
  return clock.data ? <Playing clock={clock.data} {...props} /> : <Awaiting queries={[clock]} />;
}

function Playing({
  video,
  clock,
  result,
  playing,
  onEnd,
  onToggle,
}: Props & { video: ReadyVideo; clock: FrameClock }) {
  const { start, end } = result;
  const [player] = useState(() => new Player(clock, start));
  const ended = useEffectEvent(onEnd);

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

  return <Picture video={video} player={player} onClick={onToggle} />;
}
