import { useQuery } from "@tanstack/react-query";
import { useSearch } from "wouter";
import { useStore } from "zustand";
import type { Editor } from "../editing/editor";
import { hasSlots } from "../editing/lanes";
import type { ReadyVideo } from "../videos/api";
import { setParameter } from "../workspace/address";
import { useWorkspace } from "../workspace/workspace";
import { predictionQuery, runsQuery, scoreQuery } from "./api";

const HIDDEN = "none";

export function showRun(run: number | null): void {
  setParameter("run", run ?? HIDDEN);
}

/** The run that the address names, or else the newest, with its slots and its score. */
export function useShownRun(video: ReadyVideo, editor: Editor) {
  const runs = useQuery(runsQuery(video.id));
  const named = new URLSearchParams(useSearch()).get("run");
  const run =
    named === HIDDEN ? undefined : (runs.data?.find(({ id }) => String(id) === named) ?? runs.data?.[0]);
  const timeline = run?.timeline ?? null;
  const prediction = useQuery(predictionQuery(timeline));

  const version = useStore(editor.store, ({ saved }) => saved?.version ?? 0);
  const hasTruth = useStore(editor.store, ({ saved }) => saved !== null && hasSlots(saved.lanes));
  const inSight = useStore(useWorkspace().store, (state) => state.predictionsShown);
  const scored = hasTruth && inSight ? timeline : null;
  const score = useQuery({
    ...scoreQuery(scored, video.truth, version),
    // After an edit, the same run's last score stays until the new one arrives.
    placeholderData: (last, query) => (query?.queryKey[1] === scored ? last : undefined),
  });

  const error = prediction.error ?? score.error;
  const subject = run?.query?.character ?? null;
  return { runs, run, subject, hasTruth, error, predicted: prediction.data?.slots, score: score.data };
}

export type ShownRun = ReturnType<typeof useShownRun>;
