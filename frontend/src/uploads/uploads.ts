import { defaultOptions, Upload } from "tus-js-client";
import { create } from "zustand";
import { reload } from "../api/cache";
import { keyOf, prepareTransfer, withCsrf } from "./transfer";

export interface VideoUpload {
  key: string;
  project: number;
  /** The missing video that it is for. */
  video?: number;
  name: string;
  size: number;
  sent: number;
  /** `interrupted`: begun before the page was loaded, so only the user can supply the file again. */
  state: "waiting" | "sending" | "reconnecting" | "failed" | "interrupted";
  error?: string;
  file?: File;
}

/** Lives outside React, so uploads go on from page to page. */
export const useUploads = create<{ uploads: VideoUpload[] }>(() => ({ uploads: [] }));

/** Files go one at a time: a browser has few connections, and the rest of the app needs some. */
let queue = Promise.resolve();
const stoppers = new Map<string, () => Promise<void>>();

export function isActive({ state }: VideoUpload): boolean {
  return state !== "failed" && state !== "interrupted";
}

function find(key: string): VideoUpload | undefined {
  return useUploads.getState().uploads.find((item) => item.key === key);
}

function update(key: string, changes: Partial<VideoUpload>): void {
  useUploads.setState(({ uploads }) => ({
    uploads: uploads.map((item) => (item.key === key ? { ...item, ...changes } : item)),
  }));
}

function remove(key: string): void {
  useUploads.setState(({ uploads }) => ({ uploads: uploads.filter((item) => item.key !== key) }));
}

function add(item: VideoUpload): void {
  remove(item.key);
  useUploads.setState(({ uploads }) => ({ uploads: [...uploads, item] }));
}

export function upload(project: number, file: File, video?: number): void {
  const key = keyOf({ project, video }, file);
  const known = find(key);
  if (known && isActive(known)) return;
  add({ key, project, video, file, name: file.name, size: file.size, sent: 0, state: "waiting" });
  queue = queue.then(() =>
    find(key)?.state === "waiting" ? transmit(key, project, file, video) : undefined,
  );
}

function transmit(key: string, project: number, file: File, video?: number): Promise<void> {
  return new Promise<void>((finished) => {
    void prepareTransfer({ project, video }, file, {
      onProgress: (sent) => update(key, { sent, state: "sending" }),
      onRetry: () => update(key, { state: "reconnecting" }),
      onError: (error) => {
        update(key, { state: "failed", error: error.message });
        finished();
      },
      onSuccess: () => {
        void reload("videos", "projects").then(() => remove(key));
        finished();
      },
    }).then((transfer) => {
      stoppers.set(key, () => transfer.abort().finally(finished));
      transfer.start();
    });
  }).finally(() => stoppers.delete(key));
}

/** Stops an upload, and frees what the server holds of it. */
export async function discard(key: string): Promise<void> {
  await stoppers.get(key)?.();
  remove(key);
  for (const stored of await defaultOptions.urlStorage.findUploadsByFingerprint(key)) {
    await defaultOptions.urlStorage.removeUpload(stored.urlStorageKey);
    // If this fails, the server has either dropped the upload already or will when it expires.
    if (stored.uploadUrl) await Upload.terminate(stored.uploadUrl, withCsrf).catch(() => undefined);
  }
}

export function discardUploadsTo(project: number): void {
  for (const item of useUploads.getState().uploads) if (item.project === project) void discard(item.key);
}

void defaultOptions.urlStorage.findAllUploads().then((stored) => {
  for (const { urlStorageKey, metadata, size } of stored) {
    if (metadata.for_import) continue;
    const [, key = ""] = urlStorageKey.split("::");
    const name = metadata.filename ?? "";
    const [project, video] = [Number(metadata.project), Number(metadata.video) || undefined];
    add({ key, name, project, video, size: size ?? 0, sent: 0, state: "interrupted" });
  }
});

window.addEventListener("beforeunload", (event) => {
  if (useUploads.getState().uploads.some(isActive)) event.preventDefault();
});
