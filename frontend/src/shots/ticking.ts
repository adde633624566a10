/** Marking shot by shot. A tick is an ordinary slot over the shot, which joins that of the shot before. */

import { cache } from "../api/cache";
import type { Character } from "../api/types";
import { DONE, laneOf, type Lanes, shareOf, type Span } from "../editing/lanes";
import { clear, cover, together } from "../editing/operations";
import { currentShot, say, type Workspace } from "../workspace/workspace";
import { sameCameraQuery } from "./api";

export const AWAITING_CUTS = "The cuts from here on have not been found yet.";

/** Whether the playhead is in the rest of a video that is part analysed, which is no shot. */
export function awaitsCuts(workspace: Workspace): boolean {
  const until = workspace.editor.store.getState().saved?.cutsUntil ?? null;
  return until !== null && currentShot(workspace).end === workspace.video.frames;
}

/** The shot under the playhead. If its end is not known yet, it says so instead. */
export function shotToMark(workspace: Workspace): Span | null {
  if (!awaitsCuts(workspace)) return currentShot(workspace);
  say(workspace, AWAITING_CUTS);
  return null;
}

/** Who is on screen for most of the shot. */
export function castOf(lanes: Lanes, cast: readonly Character[], shot: Span): Character[] {
  return cast.filter(({ id }) => shareOf(laneOf(lanes, id), shot) > 0.5);
}

/** The latest of the shots that look alike that has been marked. */
export function lastMarked(lanes: Lanes, cast: readonly Character[], alike: readonly Span[]) {
  return alike.find(
    (shot) => shareOf(laneOf(lanes, DONE), shot) > 0.5 || castOf(lanes, cast, shot).length > 0,
  );
}

/** Fills a lane over `span` or, if it is full there, clears it. Returns whether it is full now. */
export function toggleOver(
  { editor }: Workspace,
  lane: number,
  span: Span,
  labels: [string, string],
): boolean {
  const full = shareOf(laneOf(editor.lanes, lane), span) === 1;
  editor.perform(labels[full ? 1 : 0], (full ? clear : cover)(editor.lanes, lane, span));
  return !full;
}

export function tick(workspace: Workspace, { id, name }: Character): void {
  const shot = shotToMark(workspace);
  if (!shot) return;
  const ticked = toggleOver(workspace, id, shot, ["Tick a shot", "Untick a shot"]);
  say(workspace, `${name} is ${ticked ? "" : "not "}in this shot`);
}

function moveOn(workspace: Workspace, shot: Span): void {
  const { player } = workspace;
  const last = shot.end === player.clock.frames;
  if (!last) player.pause(shot.end);
  say(workspace, last ? "That was the last shot. Press V to refine entries and exits on the timeline." : "");
}

export function finishShot(workspace: Workspace): void {
  const { editor } = workspace;
  const shot = shotToMark(workspace);
  if (!shot) return;
  editor.perform("Finish a shot", cover(editor.lanes, DONE, shot));
  moveOn(workspace, shot);
}

export async function repeatCamera(workspace: Workspace): Promise<void> {
  const { editor, cast } = workspace;
  const shot = shotToMark(workspace);
  if (!shot) return;
  const alike = await cache.query(sameCameraQuery(workspace, shot));
  const model = lastMarked(editor.lanes, cast, alike);
  if (!model) {
    say(workspace, "No marked shot looks like this one. Tick who is in it.");
    return;
  }
  const present = castOf(editor.lanes, cast, model);
  const ticks = cast.map(
    (each) => (lanes: Lanes) => (present.includes(each) ? cover : clear)(lanes, each.id, shot),
  );
  editor.perform(
    "Same as the last shot from this camera",
    together(editor.lanes, [...ticks, (lanes) => cover(lanes, DONE, shot)]),
  );
  if (currentShot(workspace).start === shot.start) moveOn(workspace, shot);
}
