/** What the pointer does on a lane that can be edited. */

import type { PointerEvent as ReactPointerEvent } from "react";
import { rowsAway } from "../actions/slots";
import { apply, between, CUTS, isSlot, laneOf, overlapping } from "../editing/lanes";
import { snap } from "../editing/snapping";
import { edit, select, selection, type Workspace } from "../workspace/workspace";
import { dragged, type Hit, hitTest, type Outcome } from "./gestures";
import { type Painter, showsBetween } from "./painter";
import { followPointer, xIn } from "./pointer";
import { pan } from "./view";

const SNAP_PIXELS = 7;
/** A drag to another lane keeps its time unless it also goes this far sideways. */
const SIDEWAYS_PIXELS = 12;
/** How far the view moves in an animation frame while the pointer is past its end. */
const LEAST_PUSH_PIXELS = 5;
const PUSH_PER_PIXEL = 0.15;

type Press = ReactPointerEvent<HTMLElement>;

/** The lanes that lie between two heights on the screen, or touch either. */
function lanesBetween(one: number, other: number): number[] {
  const { start, end } = between(one, other);
  return [...document.querySelectorAll<HTMLElement>("[data-lane]")].flatMap((element) =>
    showsBetween(element, start, end) ? Number(element.dataset.lane) : [],
  );
}

/** Where the pointer is in frames. Past either end of the track, it pushes the view along. */
function reach({ store, video }: Workspace, painter: Painter, x: number): number {
  const { view, width, pixelsPerFrame } = painter.scale;
  const beyond = Math.min(x, 0) + Math.max(x - width, 0);
  const pushed = Math.sign(beyond) * LEAST_PUSH_PIXELS + beyond * PUSH_PER_PIXEL;
  if (beyond) store.setState({ view: pan(view, pushed / pixelsPerFrame, video.frames) });
  return painter.scale.positionAt(x - beyond);
}

export function pressLane(workspace: Workspace, painter: Painter, lane: number, press: Press): void {
  if (press.button !== 0) return;
  // A note that is being typed belongs to the slot that is about to be deselected.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  const x = xIn(press.currentTarget, press);
  const hit = hitTest(laneOf(workspace.editor.lanes, lane), painter.scale, x);
  if (press.shiftKey || press.ctrlKey || press.metaKey) selectMore(workspace, painter, hit, x, press);
  else if (workspace.editor.store.getState().locked) {
    select(workspace, hit ? [hit.item] : []);
    scrub(workspace, painter, press);
  } else if (hit || lane !== CUTS) dragItems(workspace, painter, lane, hit, x, press);
  else scrub(workspace, painter, press);
}

export function scrub({ player }: Workspace, painter: Painter, press: Press): void {
  const seek = (x: number) => player.seek(Math.floor(painter.scale.positionAt(x)));
  seek(xIn(press.currentTarget, press));
  followPointer(press, { onDrag: seek });
}

function selectMore(workspace: Workspace, painter: Painter, hit: Hit | null, x: number, press: Press): void {
  const { editor, player, store } = workspace;
  const from = painter.scale.positionAt(x);
  const already = selection(workspace);
  let items = already;
  followPointer(press, {
    pushes: true,
    onDrag: (now, { clientY }) => {
      const marquee = {
        ...between(from, reach(workspace, painter, now)),
        lanes: lanesBetween(press.clientY, clientY),
      };
      const caught = marquee.lanes.flatMap((lane) => overlapping(laneOf(editor.lanes, lane), marquee));
      items = [...already, ...caught];
      store.setState({ preview: { lanes: editor.lanes, selected: items, playhead: player.frame, marquee } });
    },
    onEnd: (how) => {
      store.setState({ preview: null });
      if (how === "drop") select(workspace, items);
      if (how === "click" && hit) {
        const others = already.filter((item) => item !== hit.item);
        select(workspace, others.length < already.length ? others : [...already, hit.item]);
      }
    },
  });
}

function dragItems(
  workspace: Workspace,
  painter: Painter,
  lane: number,
  hit: Hit | null,
  x: number,
  press: Press,
) {
  const { editor, player, store, cast, video } = workspace;
  const { lanes } = editor;
  if (!hit || !selection(workspace).includes(hit.item)) select(workspace, hit ? [hit.item] : []);
  const items = selection(workspace);
  const from = painter.scale.positionAt(x);
  const playhead = player.frame;
  const magnets = { lanes, playhead, frames: video.frames, dragged: new Set(items) };
  const rowOf = (id: number | undefined) => cast.findIndex((character) => character.id === id);
  const reassignable = hit?.part === "body" && items.every(isSlot);
  const pressed = press.currentTarget;
  let rows = 0;
  let outcome: Outcome | undefined;

  followPointer(press, {
    pushes: true,
    onDrag: (now, { altKey, clientY }) => {
      const strayed = reassignable && !showsBetween(pressed, clientY, clientY);
      const row = rowOf(strayed ? lanesBetween(clientY, clientY).find((id) => id >= 0) : lane);
      if (row >= 0) rows = row - rowOf(lane);
      const upright = rows !== 0 && Math.abs(now - x) < SIDEWAYS_PIXELS;
      const snapping = store.getState().snapping && !altKey && !upright;
      const within = SNAP_PIXELS / painter.scale.pixelsPerFrame;
      outcome = dragged({
        ...{ lanes, frames: video.frames, lane, hit, items, from },
        to: upright ? from : reach(workspace, painter, now),
        snap: (position) => (snapping ? snap({ ...magnets, reach: within }, position) : undefined),
        laneFor: rows ? rowsAway(cast, items, rows) : undefined,
      });
      const { change, shown } = outcome;
      // A neighbour may have stopped it short of what attracted it.
      const snapped = change.after
        .flatMap(({ start, end }) => [start, end])
        .find((edge) => edge === outcome?.snapped);
      store.setState({ preview: { lanes: apply(lanes, change), selected: change.after, playhead, snapped } });
      if (player.store.getState().playing) player.pause(shown);
      else if (shown !== player.frame) player.seek(shown);
    },
    onEnd: (how) => {
      store.setState({ preview: null });
      if (how === "drop" && outcome) edit(workspace, outcome.label, outcome.change);
      if (how === "cancel") player.seek(playhead);
      if (how === "click") {
        select(workspace, hit ? [hit.item] : []);
        player.seek(hit?.item.lane === CUTS ? hit.item.start : Math.floor(from));
      }
    },
  });
}
