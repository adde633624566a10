import { queryOptions, useQuery } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { api, body, byId } from "../api/client";
import type { Run } from "../api/types";
import { useLive } from "../jobs/jobs";
import type { Epoch, TestSetChange } from "./types";

export const recognitionQuery = (run: number) =>
  queryOptions({
    queryKey: ["recognition", run],
    queryFn: () => body(api.GET("/api/runs/{id}/recognition/", byId(run))),
  });

export const measuresQuery = (run: number) =>
  queryOptions({
    queryKey: ["measures", run],
    queryFn: () => body(api.GET("/api/runs/{id}/recognition/measures/", byId(run))),
  });

/** A run's losses so far. The websocket brings a new stage with each epoch. */
export function useEpochs(run: Run): Epoch[] | undefined {
  const { stage } = useLive(run.job);
  return useQuery({
    queryKey: ["epochs", run.id, stage],
    queryFn: () => body(api.GET("/api/runs/{id}/epochs/", byId(run.id))),
    placeholderData: (last, query) => (query?.queryKey[1] === run.id ? last : undefined),
  }).data;
}

export async function changeTestSet(video: number, change: TestSetChange): Promise<void> {
  await api.PATCH("/api/videos/{id}/test-set/", { ...byId(video), body: change });
  await cache.invalidateQueries({ queryKey: ["measures"] });
}
