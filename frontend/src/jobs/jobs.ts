import { create } from "zustand";
import { api, body, byId } from "../api/client";
import { reload } from "../api/cache";
import type { Job } from "../api/types";

const GATHER_MS = 30;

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

let reloading: ReturnType<typeof setTimeout> | undefined;

/** Fetches what jobs make. A new connection reports many jobs at once, so calls are gathered. */
export function reloadResults(): void {
  clearTimeout(reloading);
  reloading = setTimeout(() => void reload("videos", "cast", "runs"), GATHER_MS);
}

export function receive(job: Job): void {
  const { latest } = useJobs.getState();
  if (latest[job.id]?.state !== job.state) reloadResults();
  useJobs.setState({ latest: { ...latest, [job.id]: newer(job, latest[job.id]) } });
}

export async function cancelJob(id: number): Promise<void> {
  receive(await body(api.POST("/api/jobs/{id}/cancel/", byId(id))));
}
