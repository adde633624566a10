import { queryOptions, skipToken } from "@tanstack/react-query";
import { reload } from "../api/cache";
import { allPages, api, body, byId } from "../api/client";
import type { Run } from "../api/types";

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

export async function startRun(video: number, method: string, stride: number | undefined): Promise<Run> {
  const run = await body(api.POST("/api/runs/", { body: { video, method, stride } }));
  await reload("runs");
  return run;
}

export async function deleteRun(id: number): Promise<void> {
  await api.DELETE("/api/runs/{id}/", byId(id));
  await reload("runs");
}
