import { create } from "zustand";
import { api, body, byId } from "../api/client";
import { cache, reload } from "../api/cache";
import type { Job } from "../api/types";

const GATHER_MS = 30;
const RESULTS = ["videos", "cast", "runs"] as const;
type Result = (typeof RESULTS)[number];

export const useJobs = create<{ latest: Record<number, Job>; connected: boolean }>(() => ({
  latest: {},
  connected: true,
}));

export function isUnfinished(job: Job): boolean {
  return job.state === "queued" || job.state === "running";
}

function newer(job: Job, other: Job | undefined): Job {
  return other && Date.parse(other.updated_at) > Date.parse(job.updated_at) ? other : job;
}

/** A job that came with a video, face or run, brought up to date by the websocket. */
export function useLive(job: Job): Job {
  return useJobs(({ latest }) => newer(job, latest[job.id]));
}

let reloads = Promise.resolve();
const wanted = new Set<Result>();

/**
 * Fetches what jobs make. Calls are gathered, and wait for the answers on their way: in a series, jobs
 * change faster than its lists load, and a page that kept starting over would show nothing.
 */
export function reloadResults(results: readonly Result[] = RESULTS): void {
  const gathering = wanted.size > 0;
  for (const result of results) wanted.add(result);
  if (gathering) return;
  reloads = reloads.then(async () => {
    await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
    const loading = RESULTS.map((kind) => ({ queryKey: [kind], fetchStatus: "fetching" as const }));
    await Promise.all(loading.map((filter) => cache.refetchQueries(filter, { cancelRefetch: false })));
    const due = [...wanted];
    wanted.clear();
    await reload(...due);
  });
}

export function receive(job: Job): void {
  const { latest } = useJobs.getState();
  if (latest[job.id]?.state !== job.state) {
    // One follows each name that is typed, and it changes only the pictures' flags.
    if (job.kind !== "compare_faces") reloadResults();
    else if (!isUnfinished(job)) reloadResults(["cast"]);
  }
  useJobs.setState({ latest: { ...latest, [job.id]: newer(job, latest[job.id]) } });
}

export async function cancelJob(id: number): Promise<void> {
  receive(await body(api.POST("/api/jobs/{id}/cancel/", byId(id))));
}
