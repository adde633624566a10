import { useQuery } from "@tanstack/react-query";
import { useStore } from "zustand";
import { hasSlots } from "../editing/lanes";
import { timelinesQuery } from "../review/api";
import { setParameter, useParameter } from "../workspace/address";
import { useWorkspace } from "../workspace/workspace";
import { predictionQuery, runsQuery, scoreQuery } from "./api";

const HIDDEN = "none";

export function showRun(run: number | null): void {
  setParameter("compare", null);
  setParameter("run", run ?? HIDDEN);
}

/** The run that the address names, or else the one being corrected, or else the newest. */
export function useRunInAddress() {
  const { video, editor, kind } = useWorkspace();
  const runs = useQuery(runsQuery(video.id));
  const source = useQuery(timelinesQuery(video.id)).data?.find(({ id }) => id === editor.timeline)?.source;
  const named = useParameter("run");
  const all = named === HIDDEN ? [] : (runs.data ?? []);
  const usual = kind === "correction" ? all.find(({ timeline }) => timeline && timeline === source) : all[0];
  return { runs, run: all.find(({ id }) => String(id) === named) ?? usual };
}

/** That run, with its slots and its score against the timeline being edited. */
export function useShownRun() {
  const { editor, store } = useWorkspace();
  const { runs, run } = useRunInAddress();
  const timeline = run?.timeline ?? null;
  const inSight = useStore(store, (state) => state.predictionsShown);
  const prediction = useQuery(predictionQuery(inSight ? timeline : null));

  // Without a score to keep up to date, a save is no reason to render.
  const version = useStore(editor.store, ({ saved }) => (inSight && timeline && saved?.version) || 0);
  const hasTruth = useStore(editor.store, ({ saved }) => saved !== null && hasSlots(saved.lanes));
  const score = useQuery(scoreQuery(hasTruth && inSight ? timeline : null, editor.timeline, version));

  const error = prediction.error ?? score.error;
  const subject = run?.query?.character ?? null;
  return { runs, run, subject, hasTruth, error, predicted: prediction.data?.slots, score: score.data };
}

export type ShownRun = ReturnType<typeof useShownRun>;
