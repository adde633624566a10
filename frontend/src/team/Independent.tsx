import { useQuery } from "@tanstack/react-query";
import { Diff, Merge } from "lucide-react";
import { useState } from "react";
import { useStore } from "zustand";
import { api, body, byId } from "../api/client";
import { describeShare, laneName } from "../editing/describe";
import { hasSlots } from "../editing/lanes";
import { ratio } from "../runs/describe";
import { Confirm } from "../ui/prompts";
import { useDerived, useWorkspace } from "../workspace/workspace";
import { agreementQuery, assignmentsQuery } from "./api";
import { Assignee } from "./Assignee";
import { compareAnnotators } from "./settling";
import type { Agreement } from "./types";

const REPLACES = " This replaces all that it holds now, settled differences too. Undo brings that back.";

/** The annotators who mark this video each on their own, how far they agree, and the way to one timeline. */
export function Independent() {
  const { video, kind, editor } = useWorkspace();
  const rows =
    useQuery(assignmentsQuery({ video: video.id })).data?.filter((row) => row.kind === "annotation") ?? [];
  const submitted = rows.filter(({ status }) => status === "submitted");
  const state = submitted.map(({ id, version }) => `${id}.${version}`).join();
  const pairs = useQuery({ ...agreementQuery(video.id, state), enabled: submitted.length > 1 }).data ?? [];
  const settles = useStore(editor.store, ({ locked }) => !locked) && kind === "truth";
  if (!rows.length) return null;
  return (
    <section aria-label="Independent annotators">
      <h3>Independent annotators</h3>
      {rows.map((row) => (
        <Assignee key={row.id} row={row} removable={false} />
      ))}
      {submitted.length < rows.length ? (
        <p className="hint">Until they have submitted, annotators see none but their own marks.</p>
      ) : (
        settles && <Settle first={pairs[0]} />
      )}
      {pairs.map((pair) => (
        <Pair key={pair.timelines.join()} pair={pair} />
      ))}
    </section>
  );
}

function Pair({ pair }: { pair: Agreement }) {
  const workspace = useWorkspace();
  const { cast, video } = workspace;
  const title = pair.annotators.join(" and ");
  const rows = pair.characters
    .filter(({ iou }) => iou !== null)
    .map((each) => ({ ...each, name: laneName(cast, each.character) }));
  return (
    <>
      <table className="agreement" aria-label={`Agreement of ${title}`}>
        <thead>
          <tr>
            <th className="ellipsis" title={title}>
              {title}
            </th>
            <th title="Frames that both marked, over frames that either marked">IoU</th>
            <th title="Cohen's kappa: 1 is full agreement, and 0 is what chance would give">Kappa</th>
          </tr>
        </thead>
        <tbody>
          {[{ ...pair, name: "Overall", character: -1 }, ...rows].map(({ character, name, iou, kappa }) => (
            <tr key={character}>
              <th scope="row" className="ellipsis">
                {name}
              </th>
              <td>{ratio(iou)}</td>
              <td>{ratio(kappa)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="hint">
        Over the {describeShare(pair.frames / video.frames)} that both have done and are sure of.
      </p>
      {pair.from_prediction && (
        <p className="note" data-warning>
          <b>Not independent:</b> one of them was started from a run.
        </p>
      )}
      <button className="button" onClick={() => compareAnnotators(workspace, pair)}>
        <Diff /> Go through the differences
      </button>
    </>
  );
}

function Settle({ first }: { first: Agreement | undefined }) {
  const workspace = useWorkspace();
  const { editor } = workspace;
  const [asking, setAsking] = useState(false);
  // Once it holds marks they may be the reviewer's own decisions, and approving is the next step.
  const replaces = useDerived((current) => hasSlots(current.editor.lanes));
  const settle = async () => {
    await editor.delegate("Take what most annotators marked", () =>
      body(api.POST("/api/timelines/{id}/settle/", byId(editor.timeline))),
    );
    if (first) compareAnnotators(workspace, first);
  };
  return (
    <>
      <button className={replaces ? "button" : "button primary"} onClick={() => setAsking(true)}>
        <Merge /> Settle into the ground truth
      </button>
      {asking && (
        <Confirm
          title="Settle into the ground truth?"
          description={`It gets what more than half of the annotators marked. You then go through their differences, and say who is right.${replaces ? REPLACES : ""}`}
          danger={replaces}
          submit="Settle"
          onConfirm={settle}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
