import "./team.css";
import { ArrowDown, Check, Lock } from "lucide-react";
import { ActionButton } from "../actions/ActionButton";
import { panels } from "../actions/view";
import { laneName } from "../editing/describe";
import { placeOf, reviewing } from "../review/actions";
import type { Pair } from "../review/comparison";
import { useReview } from "../review/state";
import { useDerived, useWorkspace } from "../workspace/workspace";
import { settling } from "./settling";

/** Writes one annotator's side of the visited difference into the ground truth, and goes to the next. */
export function TakeSides({ pair: { judged, truth } }: { pair: Pair }) {
  const visited = useReview((state) => state.visited);
  const differences = useReview((state) => state.disagreements);
  const atEnd = placeOf(differences, visited) === differences.length - 1;
  const { cast } = useWorkspace();
  const says = (lane: number | null) => (lane === null ? "not there" : `${laneName(cast, lane)} is there`);
  const settles = useDerived(({ kind, editor }) => kind === "truth" && !editor.store.getState().locked);
  if (!settles || judged.kind !== "annotation" || truth.kind !== "annotation") return null;
  return (
    <section className="take-sides" aria-label="Who is right">
      {visited ? (
        <>
          <p className="hint">
            {judged.annotator}: {says(visited.predicted)}. {truth.annotator}: {says(visited.true)}. Who is
            right?
          </p>
          <div className="team-buttons">
            <ActionButton action={settling.first} icon={Check} className="button">
              <span className="ellipsis">{judged.annotator}</span>
            </ActionButton>
            <ActionButton action={settling.second} icon={Check} className="button">
              <span className="ellipsis">{truth.annotator}</span>
            </ActionButton>
          </div>
        </>
      ) : (
        differences.length > 0 && (
          <ActionButton action={reviewing.next} icon={ArrowDown} className="button primary">
            Go to the first difference
          </ActionButton>
        )
      )}
      {atEnd && (
        <ActionButton action={panels.team} icon={Lock} className="button">
          Go on to approval
        </ActionButton>
      )}
    </section>
  );
}
