import { DetailedError, Upload } from "tus-js-client";
import { csrfToken, failure } from "../api/client";
import type { ApiError } from "../api/errors";

const FIRST_CHUNK = 8 * 2 ** 20;
const SMALLEST_CHUNK = 16 * 2 ** 10;
// Some proxies answer a large body by hanging up. This much passes nginx's default limit.
const CAUTIOUS_CHUNK = 512 * 2 ** 10;
const RETRY_DELAYS = [0, 100, 100, 200, 200, 500, 500, 1000, 1000, 2000, ...Array<number>(24).fill(5000)];
// The offset moved on, or the server is still busy with the request that was cut.
const RESUMABLE = [409, 423];

export const withCsrf = {
  onBeforeRequest: (request: { setHeader(name: string, value: string): void }) =>
    request.setHeader("X-CSRFToken", csrfToken()),
};

export function keyOf(project: number, file: File): string {
  return ["victer", project, encodeURIComponent(file.name), file.size, file.lastModified].join("/");
}

function explain(error: Error): ApiError {
  const response = error instanceof DetailedError ? error.originalResponse : null;
  return failure(response?.getStatus() ?? 0, response?.getBody() ?? "");
}

interface Listeners {
  onProgress: (sent: number) => void;
  onRetry: () => void;
  onError: (error: ApiError) => void;
  onSuccess: () => void;
}

/** A tus upload, not yet started, that goes on from an earlier attempt at the same file. */
export async function prepareTransfer(project: number, file: File, listeners: Listeners): Promise<Upload> {
  const transfer = new Upload(file, {
    ...withCsrf,
    endpoint: "/api/uploads/",
    metadata: { filename: file.name, project: String(project) },
    chunkSize: FIRST_CHUNK,
    retryDelays: RETRY_DELAYS,
    fingerprint: () => Promise.resolve(keyOf(project, file)),
    removeFingerprintOnSuccess: true,
    onProgress: listeners.onProgress,
    onSuccess: listeners.onSuccess,
    onError: (error) => listeners.onError(explain(error)),
    onShouldRetry: (error) => {
      const { status, passing } = explain(error);
      const chunk = Math.min(transfer.options.chunkSize ?? FIRST_CHUNK, file.size);
      const smallest = { 413: SMALLEST_CHUNK, 0: CAUTIOUS_CHUNK }[status] ?? Infinity;
      const shrinks = error.originalRequest.getMethod() === "PATCH" && chunk > smallest;
      if (shrinks) transfer.options.chunkSize = Math.max(Math.ceil(chunk / 4), smallest);
      if (passing) listeners.onRetry();
      return shrinks || passing || RESUMABLE.includes(status);
    },
  });
  const [earlier] = await transfer.findPreviousUploads();
  if (earlier) transfer.resumeFromPreviousUpload(earlier);
  return transfer;
}
