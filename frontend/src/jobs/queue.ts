/** What the jobs page asks for. It spans all projects, so it asks again every moment and opens no socket. */

import { queryOptions } from "@tanstack/react-query";
import { allPages, api, body } from "../api/client";
import type { components } from "../api/schema";

export type ListedJob = components["schemas"]["ListedJob"];
export type Worker = components["schemas"]["Worker"];

const ENDED_SHOWN = 50;

export const QUEUES: Record<Worker["queue"], string> = {
  long: "Runs and analyses",
  media: "Conversions and exports",
  short: "Quick checks",
};

export const KINDS: Record<ListedJob["kind"], string> = {
  analyse: "Find shots and people",
  check_face: "Check a face",
  choose_questions: "Choose questions",
  compare_faces: "Compare faces",
  export: "Export",
  help: "Help with a video",
  import: "Import",
  make_proxy: "Make a video quick to seek",
  prepare_video: "Prepare a video",
  spread_answer: "Apply an answer",
  track: "Track the cast",
};

export const queueQuery = queryOptions({
  queryKey: ["queue"],
  refetchInterval: 1500,
  queryFn: async () => {
    const [unfinished, ended, workers] = await Promise.all([
      allPages((query) => api.GET("/api/jobs/", { params: { query } })),
      body(api.GET("/api/jobs/", { params: { query: { ended: true, page_size: ENDED_SHOWN } } })),
      allPages((query) => api.GET("/api/workers/", { params: { query } })),
    ]);
    return { unfinished, ended: ended.results, workers };
  },
});
