/** Which two timelines are compared, over which frames, and which others are in sight. All is in the address. */

import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { useStore } from "zustand";
import { hasSlots, type Span } from "../editing/lanes";
import { scoreQuery } from "../runs/api";
import { useRunInAddress } from "../runs/useShownRun";
import { setParameter, useParameter } from "../workspace/address";
import { useWorkspace } from "../workspace/workspace";
import { type NamedTimeline, useTimelines } from "./timelines";

export interface Pair {
  judged: NamedTimeline;
  truth: NamedTimeline;
}

export function setRange(range: Span | null): void {
  setParameter("range", range && `${range.start}-${range.end}`);
}

export function useRange(): Span | undefined {
  const { frames } = useWorkspace().video;
  const written = useParameter("range");
  return useMemo(() => {
    const [start = NaN, end = NaN] = /^\d+-\d+$/.test(written ?? "")
      ? (written ?? "").split("-").map(Number)
      : [];
    return start < end && end <= frames ? { start, end } : undefined;
  }, [written, frames]);
}

/** By default, the shown run against the timeline being edited. Nothing while the user is marking blind. */
export function useStack() {
  const { editor, store } = useWorkspace();
  const timelines = useTimelines();
  const allowed = useStore(store, (state) => state.predictionsShown);
  const shown = useRunInAddress().run?.timeline;
  const [compare, against, stack] = [useParameter("compare"), useParameter("against"), useParameter("stack")];
  return useMemo(() => {
    const find = (wanted: unknown) => timelines.find(({ id }) => allowed && id === Number(wanted));
    const added = (stack ?? "").split(",").flatMap((id) => find(id) ?? []);
    const judged = find(compare) ?? find(shown) ?? added[0];
    const truth = find(against) ?? find(editor.timeline);
    const pair: Pair | undefined = judged && truth && judged !== truth ? { judged, truth } : undefined;
    const inSight = new Set([...added, find(shown), judged, truth]);
    const above = [...inSight].flatMap((each) => (each && each.id !== editor.timeline ? each : []));
    return { timelines, judged, truth, pair, added, above, shown };
  }, [timelines, allowed, shown, compare, against, stack, editor]);
}

/** Annotators' own marks are no prediction, so settling them leaves the ground truth independent. */
export function sways({ kind, made_by }: NamedTimeline): boolean {
  return kind !== "annotation" || made_by === "model" || made_by === "corrected";
}

/** Rises with each saved edit of either. */
export function useVersionOf(pair: Pair | undefined): number {
  const { editor } = useWorkspace();
  const edited = useStore(editor.store, ({ saved }) => saved?.version ?? 0);
  const versionOf = ({ id, version }: NamedTimeline) => (id === editor.timeline ? edited : version);
  return pair ? versionOf(pair.judged) + versionOf(pair.truth) : 0;
}

/** Whether there is anything to be scored against. */
export function useMarked(truth: NamedTimeline | undefined): boolean {
  const { editor } = useWorkspace();
  const edited = useStore(editor.store, ({ saved }) => saved !== null && hasSlots(saved.lanes));
  if (!truth) return false;
  return truth.id === editor.timeline ? edited : truth.version > 0 || truth.kind === "prediction";
}

export function useScore(pair: Pair | undefined, range?: Span) {
  const judged = useMarked(pair?.truth) && pair ? pair.judged.id : null;
  return useQuery(scoreQuery(judged, pair?.truth.id ?? 0, useVersionOf(pair), range));
}
