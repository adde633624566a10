import { QueryObserver } from "@tanstack/react-query";
import { expect, test, vi } from "vitest";
import { cache } from "../api/cache";
import type { Job } from "../api/types";
import { receive, reloadResults } from "./jobs";

test("a list that loads more slowly than jobs change is shown, and ends up current", async () => {
  vi.useFakeTimers();
  let changes = 0;
  const queryFn = () => new Promise<number>((resolve) => setTimeout(resolve, 300, changes));
  const list = new QueryObserver(cache, { queryKey: ["videos"], queryFn });
  const stop = list.subscribe(() => undefined);

  for (; changes < 10; changes++) {
    await vi.advanceTimersByTimeAsync(100);
    reloadResults();
  }
  expect(list.getCurrentResult().data).toBeGreaterThan(0);
  await vi.advanceTimersByTimeAsync(1000);
  expect(list.getCurrentResult().data).toBe(10);
  stop();
  vi.useRealTimers();
});

test("comparing faces fetches the cast once, and nothing else", async () => {
  vi.useFakeTimers();
  const fetched: string[] = [];
  const stops = ["cast", "runs"].map((kind) =>
    new QueryObserver(cache, { queryKey: [kind], queryFn: () => fetched.push(kind) }).subscribe(
      () => undefined,
    ),
  );
  await vi.advanceTimersByTimeAsync(100);
  fetched.length = 0;

  for (const state of ["queued", "running", "done"]) {
    receive({ id: 1, kind: "compare_faces", state } as Job);
    await vi.advanceTimersByTimeAsync(100);
  }
  expect(fetched).toEqual(["cast"]);
  stops.forEach((stop) => stop());
  vi.useRealTimers();
});
