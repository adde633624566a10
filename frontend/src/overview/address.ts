/** Everything that a project's tab shows is chosen by its address. */

import { useSearch } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { tabPath } from "../app/paths";
import type { Kind, Scope } from "./types";

export type Values = Record<string, string | number | boolean | number[] | undefined>;

export const KINDS: Record<Kind, string> = {
  truth: "Ground truth only",
  correction: "Corrections only",
  prediction: "Runs only",
};

/** `?a=1&a=2`, with empty values left out, on top of `base`. */
export function queryString(values: Values, base = ""): string {
  const query = new URLSearchParams(base);
  for (const [name, value] of Object.entries(values)) {
    query.delete(name);
    for (const each of [value].flat()) if (each) query.append(name, String(each));
  }
  return query.size ? `?${query}` : "";
}

export function change(values: Values): void {
  navigate(location.pathname + queryString(values, location.search), { replace: true });
}

export function useParameters(): URLSearchParams {
  return new URLSearchParams(useSearch());
}

export function wholeNumbers(query: URLSearchParams, name: string): number[] {
  return [...new Set(query.getAll(name).map(Number))].filter(
    (each) => Number.isSafeInteger(each) && each > 0,
  );
}

export function useScope(): Scope {
  const query = useParameters();
  const kind = (Object.keys(KINDS) as Kind[]).find((each) => each === query.get("rests_on"));
  return { video: wholeNumbers(query, "video")[0], rests_on: kind };
}

export function useRevealed(): boolean {
  return useParameters().get("predictions") === "shown";
}

/** Cuts `items` into pages, and gives the props of their Pager. */
export function usePage<Item>(items: Item[], size: number) {
  const pages = Math.max(1, Math.ceil(items.length / size));
  const page = Math.min(wholeNumbers(useParameters(), "page")[0] ?? 1, pages) - 1;
  const first = page * size;
  const onTurn = (to: number) => change({ page: to && to + 1 });
  return { first, shown: items.slice(first, first + size), pager: { page, pages, onTurn } };
}

export function searchPath(project: number, present: number[], scope: Scope): string {
  return tabPath(project, "search") + queryString({ present: [...new Set(present)], ...scope });
}
