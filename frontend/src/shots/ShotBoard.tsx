import "./shots.css";
import { useQuery } from "@tanstack/react-query";
import { Check, ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useEffectEvent } from "react";
import { useStore } from "zustand";
import { ActionButton } from "../actions/ActionButton";
import { playback } from "../actions/playback";
import { shots } from "../actions/shots";
import { cache } from "../api/cache";
import { describeLength } from "../editing/describe";
import { CUTS, DONE, indexAfter, laneOf, shareOf, shotAt, type Span, UNSURE } from "../editing/lanes";
import { timecode } from "../ui/format";
import { Spinner } from "../ui/status";
import { currentShot, useDerived, useWorkspace } from "../workspace/workspace";
import { sameCameraQuery, stillUrl } from "./api";
import { Tick } from "./Tick";
import { AWAITING_CUTS, awaitsCuts, castOf, lastMarked } from "./ticking";

const STILL_SIZE = 640;

/** The player shows the first frame; these take it from there to the last. */
function framesOf({ start, end }: Span): number[] {
  return [1, 2, 3, 4].map((quarter) => start + Math.round(((end - 1 - start) * quarter) / 4));
}

/** The shot under the playhead as a few frames, and who is in it. It shares a grid with the player. */
export function ShotBoard() {
  const workspace = useWorkspace();
  const { video, editor, player } = workspace;
  const start = useDerived((current) => currentShot(current).start);
  const end = useDerived((current) => currentShot(current).end);
  const shot = { start, end };
  const awaiting = useDerived(awaitsCuts);

  const prepare = useEffectEvent((frame: number) => {
    const next = shotAt(editor.lanes, frame, video.frames);
    for (const each of framesOf(next)) new Image().src = stillUrl(video, each, STILL_SIZE);
    // If it fails, it is asked again when that shot is reached.
    cache.query(sameCameraQuery(workspace, next)).catch(() => undefined);
  });
  useEffect(() => {
    if (end < video.frames) prepare(end);
  }, [end, video.frames]);

  if (awaiting) {
    return (
      <p className="awaiting-cuts" role="status">
        <b>{AWAITING_CUTS}</b>
        <span className="muted">The next shot shows here as soon as the analysis reaches its end.</span>
      </p>
    );
  }
  return (
    <>
      {framesOf(shot).map((frame, index) => (
        <button key={index} className="shot-frame" onClick={() => player.pause(frame)}>
          <img key={frame} src={stillUrl(video, frame, STILL_SIZE)} alt={`Go to frame ${frame}`} />
          <span>{timecode(player.clock.timeOf(frame))}</span>
        </button>
      ))}
      <SameCamera shot={shot} />
      <ShotBar shot={shot} />
    </>
  );
}

function SameCamera({ shot }: { shot: Span }) {
  const workspace = useWorkspace();
  const { video, cast, editor, player } = workspace;
  const { lanes } = useStore(editor.store);
  const alike = useQuery(sameCameraQuery(workspace, shot));
  const model = alike.data && lastMarked(lanes, cast, alike.data);
  if (!model) {
    return (
      <p className="same-camera hint">
        {alike.isPending ? <Spinner /> : (alike.error?.message ?? "No marked shot from this camera yet.")}
      </p>
    );
  }
  const names = castOf(lanes, cast, model).map(({ name }) => name);
  return (
    <button className="same-camera" onClick={() => shots.sameCamera.run(workspace)}>
      <img src={stillUrl(video, framesOf(model)[1] ?? model.start, STILL_SIZE)} alt="" />
      <span>
        <small>Same camera at {timecode(player.clock.timeOf(model.start), 0)}</small>
        <b className="ellipsis">{names.join(", ") || "Nobody"}</b>
        <kbd>{shots.sameCamera.keys[0]}</kbd>
      </span>
    </button>
  );
}

function ShotBar({ shot }: { shot: Span }) {
  const { cast, editor, player } = useWorkspace();
  const lanes = useStore(editor.store, (state) => state.lanes);
  const partial = useStore(editor.store, ({ saved }) => saved?.cutsUntil !== null);
  const uncut = useStore(editor.store, ({ saved }) => saved?.cutsVersion === 0);
  const cuts = laneOf(lanes, CUTS);
  const share = (lane: number) => shareOf(laneOf(lanes, lane), shot);
  const state = share(UNSURE) === 1 ? "unsure" : share(DONE) === 1 && "done";
  return (
    <section className="shot-bar" aria-label="Who is in this shot">
      <ActionButton action={playback.previousCut} icon={ChevronLeft} />
      <p role="status">
        <b>
          Shot {indexAfter(cuts, shot.start + 1) + 1} of {partial ? `${cuts.length} so far` : cuts.length + 1}
        </b>
        <small>
          {[describeLength(shot, player.clock), uncut && "no cuts found yet", state]
            .filter(Boolean)
            .join(" · ")}
        </small>
      </p>
      <ActionButton action={playback.nextCut} icon={ChevronRight} />
      <div className="ticks">
        {cast.map((character) => (
          <Tick key={character.id} character={character} share={share(character.id)} />
        ))}
        {!cast.length && <p className="hint">Name the cast first: press V to go back.</p>}
      </div>
      <ActionButton action={shots.finish} icon={Check} className="button primary">
        Done, next <kbd>Enter</kbd>
      </ActionButton>
    </section>
  );
}
