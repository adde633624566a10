/** The files of a dataset or an archive, on their way to the server. They go on from page to page. */

import { Upload } from "tus-js-client";
import { create } from "zustand";
import { cache } from "../api/cache";
import { pathOf } from "../cast/pictureImport";
import type { Maker } from "../importing/MakerField";
import { prepareTransfer, withCsrf } from "../uploads/transfer";
import { importsQuery, startImport } from "./api";
import { type Batch, batchOf, forgetFiles, noteBatch, noteFile, sentFile, sentFiles } from "./sentFiles";

// A browser has six connections, and the rest of the app needs some.
const AT_ONCE = 3;

export interface Sending extends Batch {
  sent: number;
  /** Absent if it was begun before the page was loaded, so that only the user can supply them again. */
  files?: File[];
  error?: string;
  /** While its import is being started, the ids of the earlier ones. Its own row still stands for the new one. */
  earlier?: number[];
}

/** By project. */
export const useSending = create<Record<number, Sending | undefined>>(() => ({}));
const underWay = new Map<number, Set<Upload>>();

export const isActive = (sending?: Sending) => Boolean(sending?.files && !sending.error);

/** Takes up what an earlier page left unfinished. */
export function recallSending(project: number): void {
  const batch = batchOf(project);
  if (!batch || useSending.getState()[project]) return;
  const sent = sentFiles(project).reduce((sum, [, file]) => sum + file.sent, 0);
  useSending.setState({ [project]: { ...batch, sent: Math.min(sent, batch.size) } });
}

export function sendFiles(project: number, files: File[], madeBy: Maker): void {
  const batch = { count: files.length, size: files.reduce((sum, file) => sum + file.size, 0), madeBy };
  const transfers = new Set<Upload>();
  const stopped = () => underWay.get(project) !== transfers;
  let sent = 0;
  const show = (error?: string) =>
    stopped() || useSending.setState({ [project]: { ...batch, files, sent, error } });
  const waiting = [...files].reverse();
  const ids: string[] = [];

  async function sendEach(): Promise<void> {
    for (let file = waiting.pop(); file && !stopped(); file = waiting.pop()) {
      const url = await transmit(project, file, transfers, (more) => {
        sent += more;
        show();
      });
      ids.push(url.split("/").at(-2) ?? "");
    }
  }

  async function sendAll(): Promise<void> {
    noteBatch(project, batch);
    for (const outcome of await Promise.allSettled(Array.from({ length: AT_ONCE }, sendEach)))
      if (outcome.status === "rejected") throw outcome.reason;
    if (stopped()) return;
    const earlier = cache.getQueryData(importsQuery(project).queryKey)?.map(({ id }) => id) ?? [];
    useSending.setState({ [project]: { ...batch, files, sent, earlier } });
    await startImport({ project, uploads: ids, made_by: madeBy });
    for (const file of files) noteFile(project, file, { held: true });
    await stopSending(project);
  }

  underWay.set(project, transfers);
  show();
  sendAll().catch((error: unknown) => show((error as Error).message));
}

/** Resolves to the upload's address. `onSent` hears of each further number of bytes. */
function transmit(project: number, file: File, transfers: Set<Upload>, onSent: (more: number) => void) {
  return new Promise<string>((resolve, reject) => {
    let transfer: Upload;
    let before = 0;
    const note = (sent: number) => {
      if (transfer.url) noteFile(project, file, { url: transfer.url, sent });
      onSent(sent - before);
      before = sent;
    };
    prepareTransfer({ project, importedAs: pathOf(file) }, file, {
      onProgress: note,
      onError: reject,
      onSuccess: () => {
        note(file.size);
        transfers.delete(transfer);
        resolve(transfer.url ?? "");
      },
    }).then((prepared) => {
      transfer = prepared;
      // If the server no longer has that upload, tus begins another.
      transfer.options.uploadUrl = sentFile(project, file)?.url;
      transfer.options.storeFingerprintForResuming = false;
      transfers.add(transfer);
      transfer.start();
    }, reject);
  });
}

/** Frees the uploads that no import has. If that fails, the server does so when they expire. */
export async function stopSending(project: number): Promise<void> {
  const begun = [...(underWay.get(project) ?? [])];
  underWay.delete(project);
  noteBatch(project, null);
  useSending.setState({ [project]: undefined });
  await Promise.all(begun.map((transfer) => transfer.abort()));
  for (const url of forgetFiles(project, false)) await Upload.terminate(url, withCsrf).catch(() => undefined);
}

window.addEventListener("beforeunload", (event) => {
  if (Object.values(useSending.getState()).some(isActive)) event.preventDefault();
});
