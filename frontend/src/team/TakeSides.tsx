import "./team.css";
import { Check } from "lucide-react";
import { ActionButton } from "../actions/ActionButton";
import type { Pair } from "../review/comparison";
import { useReview } from "../review/state";
import { useDerived } from "../workspace/workspace";
import { settling } from "./settling";

/** Writes one annotator's side of the visited difference into the ground truth, and goes to the next. */
export function TakeSides({ pair: { judged, truth } }: { pair: Pair }) {
  const visited = useReview((state) => state.visited);
  const settles = useDerived(({ kind, editor }) => kind === "truth" && !editor.store.getState().locked);
  if (!settles || judged.kind !== "annotation" || truth.kind !== "annotation") return null;
  return (
    <section className="take-sides" aria-label="Who is right">
      <p className="hint">
        {visited ? "Who is right about this one?" : "Choose a difference below, then say who is right."}
      </p>
      <div className="team-buttons" key={String(visited !== null)}>
        <ActionButton action={settling.first} icon={Check} className="button">
          <span className="ellipsis">{judged.annotator}</span>
        </ActionButton>
        <ActionButton action={settling.second} icon={Check} className="button">
          <span className="ellipsis">{truth.annotator}</span>
        </ActionButton>
      </div>
    </section>
  );
}
