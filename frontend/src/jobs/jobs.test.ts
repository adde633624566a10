import { QueryObserver } from "@tanstack/react-query";
import { expect, test, vi } from "vitest";
import { cache } from "../api/cache";
import { reloadResults } from "./jobs";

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
