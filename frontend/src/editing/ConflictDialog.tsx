import { useStore } from "zustand";
import { Dialog } from "../ui/Dialog";
import { useWorkspace } from "../workspace/workspace";
import { describeRemarks, describeSpan, laneName } from "./describe";
import { ANSWERS, difference, type Item } from "./lanes";

const LISTED = 6;

const timed = ({ lane }: Item) => lane !== ANSWERS;

export function ConflictDialog() {
  const { editor, cast, player } = useWorkspace();
  if (useStore(editor.store, ({ held }) => held) !== "conflict") return null;
  const { before: theirs, after: mine } = difference(editor.outcome("theirs"), editor.outcome("mine"));

  const list = (title: string, listed: readonly Item[]) => (
    <section className="note">
      <h3>{title}</h3>
      {listed.slice(0, LISTED).map((item) => (
        <p key={item.id}>
          {laneName(cast, item.lane)}:{" "}
          {[describeSpan(item, player.clock), describeRemarks(item)].filter(Boolean).join(" · ")}
        </p>
      ))}
      {listed.length > LISTED && <p>and {listed.length - LISTED} more</p>}
      {!listed.length && <p>Nothing there</p>}
    </section>
  );
  return (
    <Dialog
      interrupts
      title="These slots were also changed elsewhere"
      description="Another tab or person changed them before your edit arrived. Nothing has been overwritten: choose which to keep. Your other edits stay either way."
    >
      {list("Theirs", theirs.filter(timed))}
      {list("Mine", mine.filter(timed))}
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
