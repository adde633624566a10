import "./review.css";
import { Crop, Eye, X } from "lucide-react";
import { useStore } from "zustand";
import { markedSpan } from "../actions/marking";
import { describeSpan } from "../editing/describe";
import { extentOf, type Span } from "../editing/lanes";
import { TakeSides } from "../team/TakeSides";
import { IconButton } from "../ui/IconButton";
import { Problem } from "../ui/status";
import { setParameter } from "../workspace/address";
import { showPredictions } from "../workspace/blind";
import { Dependence } from "../workspace/ScoreBasis";
import { selection, useDerived, useWorkspace, type Workspace } from "../workspace/workspace";
import { type Pair, setRange, useMarked, useRange, useScore, useStack } from "./comparison";
import { Disagreements } from "./Disagreements";
import { Figures } from "./Figures";

export function ComparePanel() {
  const workspace = useWorkspace();
  const allowed = useStore(workspace.store, (state) => state.predictionsShown);
  const stack = useStack();
  return (
    <aside className="panel review" aria-label="Compare">
      <header>
        <h2>Compare</h2>
      </header>
      <div className="panel-body">
        {stack.timelines.length < 2 ? (
          <p className="note">There is only one timeline so far. Start a run, then compare the two here.</p>
        ) : allowed ? (
          <>
            <Choices {...stack} />
            {stack.pair ? <Comparison pair={stack.pair} /> : <p className="note">Choose two timelines.</p>}
          </>
        ) : (
          <>
            <p className="note">Other timelines are hidden, so that they can't sway your marking.</p>
            <button className="button primary" onClick={() => showPredictions(workspace, true)}>
              <Eye /> Show them
            </button>
          </>
        )}
      </div>
    </aside>
  );
}

function Choices({ timelines, judged, truth, added, above }: ReturnType<typeof useStack>) {
  const { editor } = useWorkspace();
  const picker = (label: string, name: string, chosen: number | undefined) => (
    <label>
      {label}
      <select
        value={chosen ?? ""}
        onChange={({ target }) => setParameter(name, target.value)}
        onKeyDown={({ key, currentTarget }) => key === "Escape" && currentTarget.blur()}
        // The list reports a choice by pointer as a click. The keys should then be the editor's again.
        onClick={({ detail, currentTarget }) => detail === 0 && currentTarget.blur()}
      >
        {chosen === undefined && <option value="">Choose…</option>}
        {timelines.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
  const others = timelines.filter(
    (each) => each.id !== editor.timeline && (added.includes(each) || !above.includes(each)),
  );
  const toggle = (toggled: unknown) => {
    const wanted = others.filter((each) => added.includes(each) !== (each === toggled));
    setParameter("stack", wanted.map(({ id }) => id).join() || null);
  };
  return (
    <div className="compare-choices">
      {picker("Score", "compare", judged?.id)}
      {picker("Against", "against", truth?.id)}
      {others.map((each) => (
        <label key={each.id} className="also">
          <input type="checkbox" checked={added.includes(each)} onChange={() => toggle(each)} />
          <span className="ellipsis">Also show {each.name}</span>
        </label>
      ))}
    </div>
  );
}

function Comparison({ pair }: { pair: Pair }) {
  const range = useRange();
  const { data: score, error } = useScore(pair, range);
  if (!useMarked(pair.truth))
    return (
      <p className="note">{pair.truth.name} has no slots yet. Mark some on the timeline, or import them.</p>
    );
  return (
    <>
      <RangeChoice range={range} />
      {error && <Problem>{error.message}</Problem>}
      {score && <Figures score={score} />}
      {score && <Dependence score={score} of={pair.truth.kind} />}
      <TakeSides pair={pair} />
      <Disagreements pair={pair} range={range} />
    </>
  );
}

/** The frames since I, or else those of the selected slots, or else those in view. */
function rangeMeant(workspace: Workspace): [name: string, span: Span] {
  const [marked, selected] = [markedSpan(workspace), selection(workspace)];
  const { start, end } = workspace.store.getState().view;
  if (marked) return ["the marked frames", marked];
  if (selected.length) return ["the selection", extentOf(selected)];
  return [
    "what is in view",
    { start: Math.floor(start), end: Math.min(Math.ceil(end), workspace.video.frames) },
  ];
}

function RangeChoice({ range }: { range: Span | undefined }) {
  const workspace = useWorkspace();
  const meant = useDerived((current) => rangeMeant(current)[0]);
  return (
    <div className="compare-range">
      {range ? (
        <>
          <b>{describeSpan(range, workspace.player.clock)}</b>
          <IconButton icon={X} label="Compare the whole video" onClick={() => setRange(null)} />
        </>
      ) : (
        <>
          <b>Whole video</b>
          <button
            className="button quiet"
            title="Zoom in, select slots, or press I, to choose a range"
            onClick={() => setRange(rangeMeant(workspace)[1])}
          >
            <Crop /> Only {meant}
          </button>
        </>
      )}
    </div>
  );
}
