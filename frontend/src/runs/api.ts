import { queryOptions, skipToken } from "@tanstack/react-query";
import { reload } from "../api/cache";
import { allPages, api, body, byId } from "../api/client";
import type { Run, Score } from "../api/types";
import type { Span } from "../editing/lanes";
import type { RunRequest } from "./types";

export const STRETCH_FRAMES = 500;

export const methodsQuery = queryOptions({
  queryKey: ["methods"],
  queryFn: () => body(api.GET("/api/methods/")),
  staleTime: Infinity,
});

export const runsQuery = (video: number) =>
  queryOptions({
    queryKey: ["runs", video],
    queryFn: () => allPages((page) => api.GET("/api/runs/", { params: { query: { video, ...page } } })),
  });

/** Any timeline that is only looked at. */
export const predictionQuery = (timeline: number | null, version = 0) =>
  queryOptions({
    queryKey: ["prediction", timeline, version],
    queryFn: timeline === null ? skipToken : () => body(api.GET("/api/timelines/{id}/", byId(timeline))),
    staleTime: Infinity,
  });

export const scoreQuery = (timeline: number | null, truth: number, version: number, range?: Span) =>
  queryOptions<Score>({
    queryKey: ["score", timeline, truth, version, range],
    // After an edit, the last score of the same two stays until the new one arrives.
    placeholderData: (last, query) =>
      query?.queryKey[1] === timeline && query.queryKey[2] === truth ? last : undefined,
    queryFn:
      timeline === null
        ? skipToken
        : () =>
            body(
              api.GET("/api/timelines/{id}/score/", {
                params: { path: { id: timeline }, query: { truth, ...range } },
              }),
            ),
  });

export interface BoxSource {
  of: "runs" | "corrections";
  id: number;
  revision?: string;
}

/** The boxes of one stretch of the video. Those that the playhead has left are soon forgotten. */
export const boxesQuery = ({ of, id, revision }: BoxSource, stretch: number) =>
  queryOptions({
    queryKey: ["boxes", of, id, revision, stretch],
    queryFn: ({ signal }) => {
      const query = { start: stretch * STRETCH_FRAMES, end: (stretch + 1) * STRETCH_FRAMES };
      return body(api.GET(`/api/${of}/{id}/boxes/`, { params: { path: { id }, query }, signal }));
    },
    gcTime: 20_000,
    structuralSharing: false,
  });

export async function startRun(request: RunRequest): Promise<Run> {
  const run = await body(api.POST("/api/runs/", { body: request }));
  await reload("runs", "cast");
  return run;
}

export async function deleteRun(id: number): Promise<void> {
  await api.DELETE("/api/runs/{id}/", byId(id));
  await reload("runs");
}
