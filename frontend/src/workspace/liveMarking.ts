/** While the video plays, a character's key turns them on and off. A slot is saved when it is closed. */

import { useEffect, useEffectEvent } from "react";
import type { Character } from "../api/types";
import { between, type Lanes } from "../editing/lanes";
import { cover, together } from "../editing/operations";
import { nearestCut } from "../editing/snapping";
import { say, type Workspace } from "./workspace";

// People press after what they see, and seldom before it.
const LATE_SECONDS = 0.7;
const EARLY_SECONDS = 0.2;

/** The edge that a key means. On a paused video that is the playhead itself, which can be placed exactly. */
function edgeMeant({ editor, player, store }: Workspace): number {
  const { frame, rate } = player.store.getState();
  const { clock } = player;
  if (frame === clock.frames - 1) return clock.frames;
  if (!store.getState().snapping) return frame;
  const [from, to] = [-LATE_SECONDS, EARLY_SECONDS].map((seconds) =>
    clock.nearestEdge(clock.timeOf(frame) + seconds * rate),
  ) as [number, number];
  return nearestCut(editor.lanes, frame, Math.min(from, to), Math.max(from, to), clock.frames) ?? frame;
}

function close(workspace: Workspace, characters: readonly number[]): void {
  const { editor, player, store, cast } = workspace;
  const live = new Map(store.getState().live);
  const edge = edgeMeant(workspace);
  const steps = characters.flatMap((character) => {
    const from = live.get(character) ?? edge;
    live.delete(character);
    // A glimpse just after a cut would snap both its edges to that cut, and vanish.
    const span = between(from, edge === from ? player.frame : edge);
    const known = cast.some(({ id }) => id === character);
    return known && span.start < span.end ? [(lanes: Lanes) => cover(lanes, character, span)] : [];
  });
  store.setState({ live });
  editor.perform("Mark live", together(editor.lanes, steps));
}

export function toggleLive(workspace: Workspace, { id, name }: Character): void {
  const { live } = workspace.store.getState();
  if (live.has(id)) close(workspace, [id]);
  else workspace.store.setState({ live: new Map(live).set(id, edgeMeant(workspace)) });
  say(workspace, `${name} ${live.has(id) ? "off" : "on"}`);
}

export function closeLiveMarks(workspace: Workspace): void {
  const { live } = workspace.store.getState();
  if (live.size) close(workspace, [...live.keys()]);
}

/** Open slots end with the video, and are saved when the page is left. */
export function useLiveMarksKept(workspace: Workspace): void {
  const closeAll = useEffectEvent(() => closeLiveMarks(workspace));
  const { player } = workspace;
  useEffect(() => {
    const unsubscribe = player.store.subscribe(({ frame }) => {
      if (frame === player.clock.frames - 1) closeAll();
    });
    const leave = () => closeAll();
    window.addEventListener("pagehide", leave);
    return () => {
      leave();
      unsubscribe();
      window.removeEventListener("pagehide", leave);
    };
  }, [player]);
}
