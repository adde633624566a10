import { useStore } from "zustand";
import type { Character } from "../api/types";
import type { FrameClock } from "../player/clock";
import { Dialog } from "../ui/Dialog";
import { timecode } from "../ui/format";
import type { Editor } from "./editor";
import { difference, type Slot } from "./slots";

const LISTED = 6;

export function ConflictDialog({
  editor,
  cast,
  clock,
}: {
  editor: Editor;
  cast: Character[];
  clock: FrameClock;
}) {
  const { held, saved, slots } = useStore(editor.store);
  if (held !== "conflict" || !saved) return null;
  const { before: theirs, after: mine } = difference(saved.slots, slots);

  const list = (title: string, listed: readonly Slot[]) => (
    <section className="note">
      <h3>{title}</h3>
      {listed.slice(0, LISTED).map((slot) => (
        <p key={slot.id}>
          {cast.find(({ id }) => id === slot.character)?.name}: {timecode(clock.timeOf(slot.start))} to{" "}
          {timecode(clock.timeOf(slot.end))}
        </p>
      ))}
      {listed.length > LISTED && <p>and {listed.length - LISTED} more</p>}
      {!listed.length && <p>No slot there</p>}
    </section>
  );
  return (
    <Dialog
      interrupts
      title="These slots were also changed elsewhere"
      description="Another tab or person changed them before your edit arrived. Nothing has been overwritten: choose which to keep."
    >
      {list("Theirs", theirs)}
      {list("Mine", mine)}
      <footer>
        <button className="button" onClick={() => void editor.resolve("theirs")}>
          Keep theirs
        </button>
        <button className="button" onClick={() => void editor.resolve("mine")}>
          Keep mine
        </button>
      </footer>
    </Dialog>
  );
}
