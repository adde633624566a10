/** A video's timelines: what they are called, and which of them the editor has open. */

import { useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { navigate } from "wouter/use-browser-location";
import { methodsQuery, runsQuery } from "../runs/api";
import { describeRun } from "../runs/describe";
import { type Panel, useWorkspace } from "../workspace/workspace";
import { timelinesQuery } from "./api";
import type { TimelineSummary } from "./types";

export interface NamedTimeline extends TimelineSummary {
  name: string;
  /** The run that made it. */
  run?: number;
}

export const TITLES: Record<TimelineSummary["kind"], string> = {
  truth: "Ground truth",
  prediction: "Run",
  correction: "Correction",
  annotation: "Annotation",
  earlier: "Earlier ground truth",
};

/** Several of a kind are numbered, the oldest first. */
export function useTimelines(): NamedTimeline[] {
  const { video } = useWorkspace();
  const timelines = useQuery(timelinesQuery(video.id)).data;
  const runs = useQuery(runsQuery(video.id)).data;
  const methods = useQuery(methodsQuery).data;
  return useMemo(
    () =>
      (timelines ?? []).map((timeline, _, all) => {
        const alike = all.filter(({ kind }) => kind === timeline.kind);
        const run = runs?.find((each) => each.timeline === timeline.id);
        const number = alike.length > 1 ? ` ${alike.indexOf(timeline) + 1}` : "";
        const title = TITLES[timeline.kind] + (timeline.annotator ? ` by ${timeline.annotator}` : number);
        return { ...timeline, run: run?.id, name: run ? `${title}: ${describeRun(run, methods)}` : title };
      }),
    [timelines, runs, methods],
  );
}

/** Stays at the frame. What else the address holds was chosen for the timeline that is left. */
export function openTimeline(timeline: number, panel: Panel): void {
  const address = new URL(location.href);
  const frame = address.searchParams.get("frame") ?? "0";
  address.search = new URLSearchParams({ timeline: String(timeline), panel, frame }).toString();
  navigate(address);
}
