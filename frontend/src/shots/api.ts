import { queryOptions } from "@tanstack/react-query";
import { api, body } from "../api/client";
import type { Span } from "../editing/lanes";
import type { ReadyVideo } from "../videos/api";
import type { Workspace } from "../workspace/workspace";

/** `size` is the longest side. The checksum keeps a cached picture from standing in for another video's. */
export function stillUrl({ id, sha256 }: ReadyVideo, frame: number, size: number): string {
  return `/api/videos/${id}/still/?frame=${frame}&size=${size}&v=${sha256.slice(0, 8)}`;
}

export const sameCameraQuery = ({ video: { id }, editor }: Workspace, { start }: Span) =>
  queryOptions({
    queryKey: ["same-camera", id, start, editor.store.getState().saved?.cutsVersion],
    queryFn: () =>
      body(api.GET("/api/videos/{id}/same-camera/", { params: { path: { id }, query: { frame: start } } })),
    staleTime: Infinity,
  });
