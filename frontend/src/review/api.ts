import { queryOptions, skipToken } from "@tanstack/react-query";
import { reload } from "../api/cache";
import { api, body, byId } from "../api/client";
import type { Item, Span } from "../editing/lanes";
import { isUnfinished } from "../jobs/jobs";
import type { Disagreement } from "./types";

export const MOST_LISTED = 1000;
// Sooner than the job feed would tell, since someone is waiting for the next question.
const POLL_MS = 200;
const OPENING_MS = 1000;

/** Under "runs", because runs add timelines and take them away. */
export const timelinesQuery = (video: number) =>
  queryOptions({
    queryKey: ["runs", "timelines", video],
    queryFn: () => body(api.GET("/api/videos/{id}/timelines/", byId(video))),
    // Several parts of a page that is opening ask for it, one after another.
    staleTime: OPENING_MS,
  });

export const disagreementsQuery = (
  id: number,
  truth: number,
  version: number,
  range: Span | undefined,
  kind: Disagreement["kind"] | undefined,
) =>
  queryOptions({
    queryKey: ["score", id, truth, version, range, "disagreements", kind],
    queryFn: ({ signal }) => {
      const query = { truth, kind, limit: MOST_LISTED, ...range };
      return body(api.GET("/api/timelines/{id}/disagreements/", { params: { path: { id }, query }, signal }));
    },
    structuralSharing: false,
  });

export const reasonQuery = (id: number, { lane: character, start, end }: Item) =>
  queryOptions({
    queryKey: ["prediction", "why", id, character, start, end],
    queryFn: () =>
      body(api.GET("/api/runs/{id}/why/", { params: { path: { id }, query: { character, start, end } } })),
  });

export const correctionQuery = (id: number | null, version: number) =>
  queryOptions({
    queryKey: ["runs", "correction", id, version],
    queryFn: id === null ? skipToken : () => body(api.GET("/api/corrections/{id}/", byId(id))),
    refetchInterval: ({ state: { data } }) => (data?.job && isUnfinished(data.job) ? POLL_MS : false),
    gcTime: 0,
  });

export async function startCorrection(run: number): Promise<number> {
  const { id } = await body(api.POST("/api/corrections/", { body: { run } }));
  await reload("runs");
  return id;
}

export async function prepareCorrection(id: number): Promise<void> {
  await api.POST("/api/corrections/{id}/prepare/", byId(id));
  await reload("runs");
}
