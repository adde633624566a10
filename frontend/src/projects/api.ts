import { queryOptions } from "@tanstack/react-query";
import { reload } from "../api/cache";
import { allPages, api, body, byId } from "../api/client";
import type { Project } from "../api/types";
import { discardUploadsTo } from "../uploads/uploads";

export const projectsQuery = queryOptions({
  queryKey: ["projects"],
  queryFn: () => allPages((query) => api.GET("/api/projects/", { params: { query } })),
});

export const projectQuery = (id: number) =>
  queryOptions({ queryKey: ["projects", id], queryFn: () => body(api.GET("/api/projects/{id}/", byId(id))) });

export function createProject(name: string, for_import = false): Promise<Project> {
  return body(api.POST("/api/projects/", { body: { name, for_import } }));
}

/** It was made for an import, and nothing has come in. */
export const awaitsImport = (project: Project) =>
  project.for_import && !project.video_count && !project.character_count;

export async function renameProject(id: number, name: string): Promise<void> {
  await api.PATCH("/api/projects/{id}/", { ...byId(id), body: { name } });
  await reload("projects");
}

export async function deleteProject(id: number): Promise<void> {
  await api.DELETE("/api/projects/{id}/", byId(id));
  discardUploadsTo(id);
  await reload("projects", "team");
}
