import { queryOptions } from "@tanstack/react-query";
import { cache, reload } from "../api/cache";
import { allPages, api, body, byId } from "../api/client";
import type { components } from "../api/schema";

type Schemas = components["schemas"];

export type Candidate = Schemas["Candidate"];
export type Export = Schemas["Export"];
export type Labels = NonNullable<Schemas["DatasetRequest"]["labels"]>;
export type ProjectImport = Schemas["ProjectImport"];

// These are filed under runs, so that they are fetched again whenever a job starts or ends.

export const exportsQuery = (project: number) =>
  queryOptions({
    queryKey: ["runs", "exports", project],
    queryFn: () => allPages((page) => api.GET("/api/exports/", { params: { query: { project, ...page } } })),
  });

export const importsQuery = (project: number) =>
  queryOptions({
    queryKey: ["runs", "imports", project],
    queryFn: () => allPages((page) => api.GET("/api/imports/", { params: { query: { project, ...page } } })),
  });

export const candidatesQuery = (project: number, labels: Labels) =>
  queryOptions({
    queryKey: ["runs", "candidates", project, labels],
    queryFn: () => body(api.GET("/api/exports/candidates/", { params: { query: { project, labels } } })),
  });

async function thenReload<T>(answer: Promise<{ data?: T }>): Promise<T> {
  const result = await body(answer);
  await reload("runs");
  return result;
}

export const startDataset = (request: Schemas["DatasetRequest"]) =>
  thenReload(api.POST("/api/exports/dataset/", { body: request }));

export const startArchive = (project: number) =>
  thenReload(api.POST("/api/exports/archive/", { body: { project } }));

export const startReel = (request: Schemas["ReelRequest"]) =>
  thenReload(api.POST("/api/exports/reel/", { body: request }));

export const startDrawnVideo = (timeline: number) =>
  thenReload(api.POST("/api/exports/drawn/", { body: { timeline } }));

/** It takes the place of those that failed, whose files it may have taken over. */
export async function startImport(request: Schemas["ProjectImportRequest"]): Promise<void> {
  const earlier = await cache.query(importsQuery(request.project));
  await api.POST("/api/imports/", { body: request });
  const failed = earlier.filter(({ job }) => job.state === "failed");
  await Promise.allSettled(failed.map(({ id }) => api.DELETE("/api/imports/{id}/", byId(id))));
  await reload("runs");
}

export const retryImport = ({ job }: ProjectImport) =>
  thenReload(api.POST("/api/jobs/{id}/retry/", byId(job.id)));

export const deleteExport = (id: number) => thenReload(api.DELETE("/api/exports/{id}/", byId(id)));

export const deleteImport = (id: number) => thenReload(api.DELETE("/api/imports/{id}/", byId(id)));
