import { Check, Tag } from "lucide-react";
import { useStore } from "zustand";
import { DETAILS_FIELD } from "../actions/slots";
import { describeLength, laneName } from "../editing/describe";
import { CUTS, type Edge, isSlot, type Item, type Span } from "../editing/lanes";
import { amend, move, reassign, roomAround } from "../editing/operations";
import { typedEdge } from "../player/typedTime";
import { useReview } from "../review/state";
import { count, timecode } from "../ui/format";
import { TypedField } from "../ui/TypedField";
import { SightWarning } from "./BlindNotice";
import { edit, selection, useDerived, useWorkspace, type Workspace } from "./workspace";

const LONGEST_NOTE = 2000;
const WHILE_ASKING = "Watch the loop, then press Y for yes, N for no or S to skip. Esc stops the questions.";

function advice({ store, player, cast, editor }: Workspace): string {
  const { shotByShot, markIn, live } = store.getState();
  const { locked } = editor.store.getState();
  if (locked) return locked;
  if (!cast.length) return "Name the cast, then mark when each of them is on screen.";
  if (shotByShot)
    return "Tick who is in the shot by their key, then Enter. A repeats this camera's last shot. U is unsure.";
  if (markIn !== null)
    return "Go to the last frame, then O makes a slot. D marks the stretch as done, U as unsure.";
  if (live.size) return "Press a character's key again when they leave. Esc turns everyone off.";
  if (player.store.getState().playing)
    return "Press a character's key when they appear, and again when they leave.";
  return "Drag along a lane, or play and press characters' keys, or press V to go shot by shot. ? lists all keys.";
}

/** The bar under the lanes: the selection's details, or else what to do next. */
export function Inspector() {
  const { store, editor } = useWorkspace();
  const locked = useStore(editor.store, (state) => Boolean(state.locked));
  const items = useDerived(selection);
  const hint = useDerived(advice);
  const asking = useReview((state) => state.asking);
  const said = useStore(store, (state) => state.said);
  const [only] = items.length === 1 ? items : [];
  const slots = items.every(isSlot) ? items : [];
  return (
    <section className="inspector" aria-label="Selection">
      <fieldset disabled={locked}>
        {items.length > 0 && <Owner items={items} />}
        {only && <Times key={only.id} item={only} />}
        {slots.length > 0 && <Remarks key={`remarks ${only?.id}`} slots={slots} />}
      </fieldset>
      {!items.length && <p className="hint ellipsis">{asking ? WHILE_ASKING : hint}</p>}
      <p className="said ellipsis" role="status" title={said}>
        {said}
      </p>
      <SightWarning />
    </section>
  );
}

function Owner({ items }: { items: readonly Item[] }) {
  const workspace = useWorkspace();
  const { cast, editor, video } = workspace;
  const [lane, another] = new Set(items.map((item) => item.lane));
  if (lane === undefined) return null;
  if (!items.every(isSlot))
    return <b className="owner">{items.length > 1 ? count(items.length, "item") : laneName(cast, lane)}</b>;
  return (
    <>
      <select
        className="owner"
        aria-label="Character"
        value={another === undefined ? lane : ""}
        onChange={({ target }) =>
          edit(
            workspace,
            "Reassign",
            reassign(editor.lanes, items, () => Number(target.value), 0, video.frames),
          )
        }
        onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
        // The list reports a choice by pointer as a click. The arrows should then step frames again.
        onClick={({ detail, currentTarget }) => detail === 0 && currentTarget.blur()}
      >
        {another !== undefined && <option value="">Several characters</option>}
        {cast.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      {items.length > 1 && <b>{count(items.length, "slot")}</b>}
    </>
  );
}

function Times({ item }: { item: Item }) {
  const workspace = useWorkspace();
  const { editor, player } = workspace;
  const { clock } = player;
  const isCut = item.lane === CUTS;

  const place = (edge: Edge, typed: string) => {
    const to = typedEdge(typed, clock, edge);
    const span: Span = isCut ? { start: to, end: to + 1 } : { ...item, [edge]: to };
    const { start, end } = span;
    const room = roomAround(editor.lanes, item, clock.frames);
    if (start >= end) throw new Error(`It must end after it starts. To move it later, type its end first.`);
    if (start < room.start || end > room.end)
      throw new Error(
        `${typed} runs into its neighbour. There is room from ${timecode(clock.timeOf(room.start))} to ${timecode(clock.timeOf(room.end))}.`,
      );
    const change = isCut
      ? move(editor.lanes, [item], to - item.start, clock.frames)
      : amend([item], () => ({ start, end }));
    edit(workspace, "Type a time", change);
    player.pause(edge === "start" ? start : end - 1);
  };
  const field = (edge: Edge, label: string) => (
    <label>
      {label}
      <TypedField
        id={edge === "start" ? DETAILS_FIELD : undefined}
        className="time"
        title="1:02.5, or seconds, or a frame as f1500"
        value={timecode(clock.timeOf(item[edge]))}
        onCommit={(typed) => place(edge, typed)}
      />
    </label>
  );
  return (
    <>
      {field("start", isCut ? "At" : "From")}
      {!isCut && field("end", "To")}
      {!isCut && <span className="length">{describeLength(item, clock)}</span>}
    </>
  );
}

function Remarks({ slots }: { slots: readonly Item[] }) {
  const workspace = useWorkspace();
  const notes = new Set(slots.map(({ note = "" }) => note));
  // A tag that the project has dropped can still be taken off.
  const tags = new Set([...workspace.project.tags, ...slots.flatMap((slot) => slot.tags ?? [])]);
  return (
    <>
      <TypedField
        className="remark"
        aria-label="Note"
        placeholder={notes.size > 1 ? "Replace their notes…" : "Note"}
        maxLength={LONGEST_NOTE}
        value={notes.size > 1 ? "" : [...notes].join()}
        onCommit={(note) =>
          edit(
            workspace,
            "Note",
            amend(slots, () => ({ note: note.trim() })),
          )
        }
      />
      <div className="tags">
        {[...tags].map((tag) => {
          const having = slots.filter((slot) => slot.tags?.includes(tag)).length;
          const all = having === slots.length;
          const toggled = ({ tags: own = [] }: Item) => ({
            tags: all ? own.filter((other) => other !== tag) : [...new Set([...own, tag])],
          });
          return (
            <button
              key={tag}
              className="tag"
              aria-pressed={all || (having > 0 && "mixed")}
              onClick={() => edit(workspace, "Tag", amend(slots, toggled))}
            >
              {having ? <Check /> : <Tag />} {tag}
            </button>
          );
        })}
      </div>
    </>
  );
}
