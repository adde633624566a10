/** The files of a dataset or an archive, on their way to the server. They go on from page to page. */

import { Upload } from "tus-js-client";
import { create } from "zustand";
import { pathOf } from "../cast/pictureImport";
import { prepareTransfer, withCsrf } from "../uploads/transfer";
import { startImport } from "./api";

// A browser has six connections, and the rest of the app needs some.
const AT_ONCE = 3;

export interface Sending {
  files: File[];
  /** Those that have begun. A finished one is not sent again when the rest is. */
  transfers: Map<File, { transfer: Upload; sent: number; finished: boolean }>;
  error?: string;
}

/** By project. */
export const useSending = create<Record<number, Sending | undefined>>(() => ({}));

export function sendFiles(project: number, files: File[], transfers: Sending["transfers"] = new Map()): void {
  const stopped = () => useSending.getState()[project]?.transfers !== transfers;
  const show = (error?: string) => useSending.setState({ [project]: { files, transfers, error } });
  const waiting = files.filter((file) => !transfers.get(file)?.finished).reverse();

  async function sendEach(): Promise<void> {
    for (let file = waiting.pop(); file && !stopped(); file = waiting.pop())
      await transmit(project, file, transfers, () => stopped() || show());
  }

  async function sendAll(): Promise<void> {
    for (const outcome of await Promise.allSettled(Array.from({ length: AT_ONCE }, sendEach)))
      if (outcome.status === "rejected") throw outcome.reason;
    if (stopped()) return;
    const ids = [...transfers.values()].map(({ transfer }) => transfer.url?.split("/").at(-2) ?? "");
    await startImport(project, ids);
    useSending.setState({ [project]: undefined });
  }

  show();
  sendAll().catch((error: unknown) => stopped() || show((error as Error).message));
}

function transmit(project: number, file: File, transfers: Sending["transfers"], onChange: () => void) {
  return new Promise<void>((resolve, reject) => {
    const note = (changes: { sent: number; finished?: boolean }) => {
      Object.assign(transfers.get(file) ?? {}, changes);
      onChange();
    };
    prepareTransfer({ project, importedAs: pathOf(file) }, file, {
      onProgress: (sent) => note({ sent }),
      onError: reject,
      onSuccess: () => {
        note({ sent: file.size, finished: true });
        resolve();
      },
    }).then((transfer) => {
      transfers.set(file, { transfer, sent: 0, finished: false });
      transfer.start();
    }, reject);
  });
}

/** Frees what the server holds of the files. If that fails, the server does so when they expire. */
export async function stopSending(project: number): Promise<void> {
  const begun = [...(useSending.getState()[project]?.transfers.values() ?? [])];
  useSending.setState({ [project]: undefined });
  await Promise.all(begun.map(({ transfer }) => transfer.abort()));
  for (const { transfer } of begun)
    if (transfer.url) await Upload.terminate(transfer.url, withCsrf).catch(() => undefined);
}

window.addEventListener("beforeunload", (event) => {
  if (Object.values(useSending.getState()).some((each) => each && !each.error)) event.preventDefault();
});
