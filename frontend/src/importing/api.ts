import { queryOptions } from "@tanstack/react-query";
import { cache, reload } from "../api/cache";
import { api, body, byId, multipart } from "../api/client";
import type { components } from "../api/schema";
import type { Editor } from "../editing/editor";
import type { Maker } from "./MakerField";

type Schemas = components["schemas"];

export type Format = Schemas["Format"];
export type FoundLane = Schemas["FoundLane"];
export type Preview = Schemas["ImportPreview"];
export type Question = Schemas["ImportQuestion"];

/** A character's id, or null for a new one. */
export type Choice = number | null | "skip";

export interface Upload {
  files: File[];
  /** By the key of a question that the files raise. */
  answers: Record<string, string>;
}

export const formatsQuery = queryOptions({
  queryKey: ["formats"],
  queryFn: () => body(api.GET("/api/formats/")),
  staleTime: Infinity,
});

/** A folder may also hold the video and its pictures. A lone file may be named anything. */
export async function worthSending(files: File[]): Promise<File[]> {
  const suffixes = (await cache.query(formatsQuery)).flatMap(({ reads, suffix }) => (reads ? suffix : []));
  const worth = files.filter(({ name, type }) =>
    files.length === 1
      ? !/^(video|audio|image)\//.test(type)
      : // Excel keeps a "~$" file beside a table that is open.
        !name.startsWith("~$") && suffixes.some((suffix) => name.toLowerCase().endsWith(suffix)),
  );
  if (!worth.length)
    throw new Error("There is no timeline there. Choose a file in one of the formats above.");
  return worth;
}

function request(timeline: number, { files, answers }: Upload, more: Record<string, unknown> = {}) {
  const fields = Object.entries<unknown>({ answers, ...more });
  const form = multipart([
    ...files.map((file): [string, File] => ["files", file]),
    ...fields.map(([name, value]): [string, string] => [
      name,
      typeof value === "string" ? value : JSON.stringify(value),
    ]),
  ]);
  return { ...byId(timeline), ...form };
}

export function previewImport(timeline: number, upload: Upload): Promise<Preview> {
  return body(api.POST("/api/timelines/{id}/import/preview/", request(timeline, upload)));
}

export async function importSlots(
  editor: Editor,
  upload: Upload,
  decisions: { characters: Record<string, Choice>; done: boolean; made_by: Maker },
): Promise<void> {
  await editor.delegate("Import", () =>
    body(api.POST("/api/timelines/{id}/import/", request(editor.timeline, upload, decisions))),
  );
  await reload("cast");
}
