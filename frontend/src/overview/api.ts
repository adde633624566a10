import { keepPreviousData, queryOptions } from "@tanstack/react-query";
import { reload } from "../api/cache";
import { api, body, byId } from "../api/client";
import type { RunRequest } from "../runs/types";
import type { Measure, Question, RunsStarted, Scope } from "./types";

export const RESULTS_PER_PAGE = 500;

type Options<Query> = { params: { path: { id: number }; query: Query } };

/** Filed under runs, so that it is fetched again whenever a job starts or ends. */
function figures<Query, Data>(name: string, get: (options: Options<Query>) => Promise<{ data?: Data }>) {
  return (id: number, query: Query) =>
    queryOptions({
      queryKey: ["runs", name, id, query],
      queryFn: () => body(get({ params: { path: { id }, query } })),
      placeholderData: keepPreviousData,
    });
}

export const overviewQuery = figures("overview", (options: Options<{ reveal: boolean }>) =>
  api.GET("/api/projects/{id}/overview/", options),
);
export const comparisonQuery = figures(
  "comparison",
  (options: Options<{ reveal: boolean; measure: Measure }>) =>
    api.GET("/api/projects/{id}/comparison/", options),
);
export const screenTimeQuery = figures("screen-time", (options: Options<Scope>) =>
  api.GET("/api/projects/{id}/screen-time/", options),
);
export const togetherQuery = figures("together", (options: Options<Scope>) =>
  api.GET("/api/projects/{id}/together/", options),
);
export const searchQuery = figures("search", (options: Options<Question & { page: number }>) =>
  api.GET("/api/projects/{id}/search/", options),
);

export async function runOnAll(
  project: number,
  request: Partial<RunRequest> & { again: boolean },
): Promise<RunsStarted> {
  const outcome = await body(api.POST("/api/projects/{id}/runs/", { ...byId(project), body: request }));
  await reload("runs");
  return outcome;
}

export async function cancelRuns(project: number): Promise<void> {
  await api.POST("/api/projects/{id}/runs/cancel/", byId(project));
  await reload("runs");
}

export async function chooseBasis(video: number, timeline: number | null): Promise<void> {
  await api.POST("/api/videos/{id}/basis/", { ...byId(video), body: { timeline } });
  await reload("runs");
}
