import { queryOptions } from "@tanstack/react-query";
import { cache, reload } from "../api/cache";
import { allPages, api, body, byId, multipart } from "../api/client";
import type { Character, Face } from "../api/types";
import { forgetCharacter } from "../editing/editors";
import type { Box } from "./BoxPicker";
import type { Schemas } from "./types";
import { choose, useCastState } from "./state";

export const castQuery = (project: number) =>
  queryOptions({
    queryKey: ["cast", project],
    queryFn: () =>
      allPages((page) => api.GET("/api/characters/", { params: { query: { project, ...page } } })),
  });

/** The characters that a video has lanes, keys and runs for. */
export const videoCastQuery = (video: number) =>
  queryOptions({
    queryKey: ["cast", { video }],
    queryFn: () => allPages((page) => api.GET("/api/characters/", { params: { query: { video, ...page } } })),
  });

export async function addCharacter(project: number, name: string, video?: number): Promise<void> {
  const character = await body(api.POST("/api/characters/", { body: { project, name, video } }));
  await reload("cast");
  choose(character.id);
}

export async function changeCharacter(id: number, change: Schemas["PatchedCharacterRequest"]): Promise<void> {
  await api.PATCH("/api/characters/{id}/", { ...byId(id), body: change });
  await reload("cast");
}

export async function joinCast(id: number, video: number): Promise<void> {
  await api.POST("/api/characters/{id}/join/", { ...byId(id), body: { video } });
  await reload("cast");
  choose(id);
}

export async function leaveCast(id: number, video: number): Promise<void> {
  await api.POST("/api/characters/{id}/leave/", { ...byId(id), body: { video } });
  await reload("cast");
}

export const belongingsQuery = (id: number) =>
  queryOptions({
    queryKey: ["belongings", id],
    queryFn: () => body(api.GET("/api/characters/{id}/belongings/", byId(id))),
    // A warning must never show an earlier count.
    gcTime: 0,
  });

export async function mergeCharacter(id: number, into: number): Promise<void> {
  await api.POST("/api/characters/{id}/merge/", { ...byId(id), body: { into } });
  forgetCharacter(id);
  await reload("cast", "runs", "score", "prediction");
  choose(into);
}

export async function deleteCharacter(id: number): Promise<void> {
  await api.DELETE("/api/characters/{id}/", byId(id));
  forgetCharacter(id);
  await reload("cast", "runs", "score", "prediction");
}

export const addingFaces = (character: Character) => ["add-face", character.id];

/** As a mutation, so that the character's card can show it under way and its error is reported. */
function addFace(character: Character, post: () => Promise<{ data?: Face }>): void {
  const mutation = cache.getMutationCache().build(cache, {
    mutationKey: addingFaces(character),
    scope: { id: "add-face" },
    mutationFn: async () => {
      const face = await body(post());
      useCastState.setState(({ added }) => ({ added: [...added, face.id] }));
      await reload("cast");
    },
  });
  mutation.execute(undefined).catch(() => undefined);
}

export function addPictures(character: Character, files: File[]): void {
  for (const file of files) {
    const form = multipart([
      ["character", String(character.id)],
      ["file", file],
    ]);
    addFace(character, () => api.POST("/api/faces/", form));
  }
}

export function addFaceFromFrame(character: Character, video: number, frame: number, region: Box): void {
  addFace(character, () =>
    api.POST("/api/faces/", { body: { character: character.id, video, frame, region } }),
  );
}

export async function settleFace(id: number, box: Box): Promise<void> {
  await api.PATCH("/api/faces/{id}/", { ...byId(id), body: { box } });
  await reload("cast");
}

export async function deleteFace(id: number): Promise<void> {
  await api.DELETE("/api/faces/{id}/", byId(id));
  await reload("cast");
}
