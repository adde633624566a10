import { queryOptions, skipToken } from "@tanstack/react-query";
import { reload } from "../api/cache";
import { allPages, api, body, byId } from "../api/client";
import type { Run } from "../api/types";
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

export const predictionQuery = (timeline: number | null) =>
  queryOptions({
    queryKey: ["prediction", timeline],
    queryFn: timeline === null ? skipToken : () => body(api.GET("/api/timelines/{id}/", byId(timeline))),
    staleTime: Infinity,
  });

export const scoreQuery = (timeline: number | null, truth: number, truthVersion: number) =>
  queryOptions({
    queryKey: ["score", timeline, truth, truthVersion],
    queryFn:
      timeline === null
        ? skipToken
        : () =>
            body(
              api.GET("/api/timelines/{id}/score/", { params: { path: { id: timeline }, query: { truth } } }),
            ),
  });

/** The boxes of one stretch of the video. Those that the playhead has left are soon forgotten. */
export const boxesQuery = (id: number, stretch: number) =>
  queryOptions({
    queryKey: ["boxes", id, stretch],
    queryFn: ({ signal }) => {
      const query = { start: stretch * STRETCH_FRAMES, end: (stretch + 1) * STRETCH_FRAMES };
      return body(api.GET("/api/runs/{id}/boxes/", { params: { path: { id }, query }, signal }));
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
