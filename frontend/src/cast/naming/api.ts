import { queryOptions } from "@tanstack/react-query";
import { reload } from "../../api/cache";
import { allPages, api, body, byId } from "../../api/client";
import type { Appearance, Group, Schemas } from "../types";

// Both keys start with "cast", which is fetched again whenever a character or a job changes.
export const discoveriesQuery = (filter: { project: number } | { video: number }) =>
  queryOptions({
    queryKey: ["cast", "discoveries", filter],
    queryFn: () =>
      allPages((page) => api.GET("/api/discoveries/", { params: { query: { ...filter, ...page } } })),
  });

export const groupsQuery = (video: number, complete: boolean) =>
  queryOptions({
    queryKey: ["cast", "groups", video, complete],
    queryFn: () => allPages((page) => api.GET("/api/groups/", { params: { query: { video, ...page } } })),
  });

export async function startDiscovery(video: number): Promise<void> {
  await api.POST("/api/discoveries/", { body: { video } });
  await reload("cast");
}

export const changeGroup = (group: Group, change: Schemas["PatchedGroupChangeRequest"]) =>
  body(api.PATCH("/api/groups/{id}/", { ...byId(group.id), body: change }));

const ids = (faces: Appearance[]) => faces.map(({ id }) => id);

export const takeFaces = (group: number, faces: Appearance[]) =>
  body(api.POST("/api/groups/{id}/take/", { ...byId(group), body: { faces: ids(faces) } }));

export const splitFaces = (group: Group, faces: Appearance[]) =>
  body(api.POST("/api/groups/{id}/split/", { ...byId(group.id), body: { faces: ids(faces) } }));

export const dropFaces = (group: Group, faces: Appearance[], dropped: boolean) =>
  body(api.POST("/api/groups/{id}/drop/", { ...byId(group.id), body: { faces: ids(faces), dropped } }));
