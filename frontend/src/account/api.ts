import { queryOptions } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { api, body } from "../api/client";

export const sessionQuery = queryOptions({
  queryKey: ["session"],
  queryFn: () => body(api.GET("/api/session/")),
  staleTime: 10_000,
});

/** Whoever was signed in before, nothing of theirs stays in the cache. */
export async function sessionChanged(): Promise<void> {
  cache.removeQueries({ type: "inactive" });
  await cache.invalidateQueries(sessionQuery);
}

export async function signIn(username: string, password: string): Promise<void> {
  await api.POST("/api/session/", { body: { username, password } });
  await sessionChanged();
}

export async function createFirstAccount(token: string, username: string, password: string): Promise<void> {
  await api.POST("/api/first-account/", { body: { token, username, password } });
  await sessionChanged();
}

export async function signOut(): Promise<void> {
  await api.DELETE("/api/session/");
  await sessionChanged();
}
