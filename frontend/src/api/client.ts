import createClient from "openapi-fetch";
import { cache } from "./cache";
import { ApiError } from "./errors";
import type { paths } from "./schema";

const PAGE_SIZE = 1000;

export function csrfToken(): string {
  return /(?:^|; )csrftoken=([^;]*)/.exec(document.cookie)?.[1] ?? "";
}

/** The error in a failed answer. If the sign-in has expired, the page asks for it again. */
export function failure(status: number, body: string): ApiError {
  const error = ApiError.fromBody(status, body);
  if (error.signedOut) void cache.invalidateQueries({ queryKey: ["session"] });
  return error;
}

/** `fetch`, except that every failure is an ApiError. */
export async function send(request: Request): Promise<Response> {
  request.headers.set("X-CSRFToken", csrfToken());
  const response = await fetch(request).catch(() => {
    throw new ApiError(0);
  });
  if (!response.ok) throw failure(response.status, await response.text());
  return response;
}

export const api = createClient<paths>({ fetch: send });

/** The body of an answer. Failures have thrown by now, so there is one. */
export async function body<T>(answer: Promise<{ data?: T }>): Promise<T> {
  return (await answer).data as T;
}

export const byId = (id: number) => ({ params: { path: { id } } });

export async function allPages<T>(
  get: (query: {
    page: number;
    page_size: number;
  }) => Promise<{ data?: { results: T[]; next?: string | null } }>,
): Promise<T[]> {
  const items: T[] = [];
  for (let page = 1; ; page++) {
    const { results, next } = await body(get({ page, page_size: PAGE_SIZE }));
    items.push(...results);
    if (!next) return items;
  }
}

/** Request options for a form with files, which the schema's types have no way to describe. */
export function multipart(fields: [string, string | File][]) {
  const form = new FormData();
  for (const [name, value] of fields) form.append(name, value);
  return { body: form as never };
}
