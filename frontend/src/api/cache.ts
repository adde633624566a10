import { MutationCache, QueryClient } from "@tanstack/react-query";
import { toast } from "../ui/toast";
import { ApiError } from "./errors";

/** For a mutation whose form shows its own error. */
export const SHOWN_INLINE = { inline: true };

export const cache = new QueryClient({
  defaultOptions: {
    // "always": a server on this computer is reachable even when the browser calls itself offline.
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 2 && error instanceof ApiError && error.passing,
    },
    mutations: { networkMode: "always" },
  },
  mutationCache: new MutationCache({
    onError: (error, _variables, _result, mutation) => {
      if (!mutation.meta?.inline) toast(error.message);
    },
  }),
});

/** Fetches these kinds of data again. An answer already on its way may be out of date, so it is dropped. */
export async function reload(
  ...kinds: ("projects" | "videos" | "cast" | "runs" | "score" | "prediction" | "team")[]
): Promise<void> {
  await Promise.all(
    kinds.map(async (kind) => {
      await cache.cancelQueries({ queryKey: [kind] });
      await cache.invalidateQueries({ queryKey: [kind] });
    }),
  );
}
