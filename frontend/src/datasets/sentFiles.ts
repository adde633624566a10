/**
 * What the server has of an import's files. It outlasts the page, so that after a reload, or after a fault
 * in one file, the others are not sent again. tus's own store reads all of its entries for each file.
 */

import { pathOf } from "../cast/pictureImport";
import type { Maker } from "../importing/MakerField";
import { keyOf } from "../uploads/transfer";

interface SentFile {
  url: string;
  sent: number;
  /** An import has it, and will free it. */
  held?: boolean;
}

/** The files that were being sent. */
export interface Batch {
  count: number;
  size: number;
  madeBy: Maker;
}

const batchKey = (project: number) => `victer-import/${project}`;
const fileKey = (project: number, file: File) =>
  `${batchKey(project)}/${keyOf({ project, importedAs: pathOf(file) }, file)}`;

const read = (key: string): unknown => JSON.parse(localStorage.getItem(key) ?? "null");

export const batchOf = (project: number) => read(batchKey(project)) as Batch | null;

export function noteBatch(project: number, batch: Batch | null): void {
  if (batch) localStorage.setItem(batchKey(project), JSON.stringify(batch));
  else localStorage.removeItem(batchKey(project));
}

export const sentFile = (project: number, file: File) => read(fileKey(project, file)) as SentFile | null;

export function noteFile(project: number, file: File, changes: Partial<SentFile>): void {
  const known = sentFile(project, file);
  const same = !changes.url || changes.url === known?.url;
  localStorage.setItem(fileKey(project, file), JSON.stringify({ ...(same && known), ...changes }));
}

export function sentFiles(project: number): [string, SentFile][] {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(`${batchKey(project)}/`));
  return keys.map((key) => [key, read(key) as SentFile]);
}

/** Either those that an import has, or the others. Returns their addresses. */
export function forgetFiles(project: number, held: boolean): string[] {
  const gone = sentFiles(project).filter(([, file]) => Boolean(file.held) === held);
  for (const [key] of gone) localStorage.removeItem(key);
  return gone.map(([, { url }]) => url);
}
