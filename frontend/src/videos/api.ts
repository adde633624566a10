import { queryOptions } from "@tanstack/react-query";
import { reload } from "../api/cache";
import { allPages, api, body, byId, send } from "../api/client";
import type { components } from "../api/schema";
import type { Video } from "../api/types";
import { FrameClock } from "../player/clock";

/** A video that has everything that its job makes. */
export type ReadyVideo = { [Field in keyof Video]-?: NonNullable<Video[Field]> };

export function isReady(video: Video): video is ReadyVideo {
  return video.state === "ready";
}

export const videosQuery = (project: number) =>
  queryOptions({
    queryKey: ["videos", { project }],
    queryFn: () => allPages((page) => api.GET("/api/videos/", { params: { query: { project, ...page } } })),
  });

export const videoQuery = (id: number) =>
  queryOptions({ queryKey: ["videos", id], queryFn: () => body(api.GET("/api/videos/{id}/", byId(id))) });

export const clockQuery = (video: ReadyVideo) =>
  queryOptions({
    queryKey: ["clock", video.timestamps_url],
    queryFn: async () => {
      const response = await send(new Request(video.timestamps_url));
      return new FrameClock(new Float64Array(await response.arrayBuffer()));
    },
    staleTime: "static",
  });

export async function changeVideo(
  id: number,
  changes: components["schemas"]["PatchedVideoRequest"],
): Promise<void> {
  await api.PATCH("/api/videos/{id}/", { ...byId(id), body: changes });
  await reload("videos");
}

export async function deleteVideo(id: number): Promise<void> {
  await api.DELETE("/api/videos/{id}/", byId(id));
  await reload("videos", "cast", "team");
}
