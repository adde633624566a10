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

/** A file becomes a new video, unless it is for a missing `video`, or is `importedAs` a dataset's path. */
interface Destination {
  project: number;
  video?: number;
  importedAs?: string;
}

export function keyOf({ project, video, importedAs }: Destination, file: File): string {
  const name = encodeURIComponent(importedAs ?? file.name);
  const purpose = importedAs ? ["import"] : video ? [video] : [];
  return ["victer", project, name, file.size, file.lastModified, ...purpose].join("/");
}

function explain(error: Error): ApiError {
  const response = error instanceof DetailedError ? error.originalResponse : null;
  return failure(response?.getStatus() ?? 0, response?.getBody() ?? "");
}

interface Listeners {
  onProgress: (sent: number) => void;
  onRetry?: () => void;
  onError: (error: ApiError) => void;
  onSuccess: () => void;
}

/** A tus upload, not yet started, that goes on from an earlier attempt at the same file. */
export async function prepareTransfer(to: Destination, file: File, listeners: Listeners): Promise<Upload> {
  const transfer = new Upload(file, {
    ...withCsrf,
    endpoint: "/api/uploads/",
    metadata: {
      filename: to.importedAs ?? file.name,
      project: String(to.project),
      ...(to.video ? { video: String(to.video) } : {}),
      ...(to.importedAs ? { for_import: "true" } : {}),
    },
    chunkSize: FIRST_CHUNK,
    retryDelays: RETRY_DELAYS,
    fingerprint: () => Promise.resolve(keyOf(to, file)),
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
      if (passing) listeners.onRetry?.();
      return shrinks || passing || RESUMABLE.includes(status);
    },
  });
  const [earlier] = await transfer.findPreviousUploads();
  if (earlier) transfer.resumeFromPreviousUpload(earlier);
  return transfer;
}
