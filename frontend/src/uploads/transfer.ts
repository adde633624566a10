import { DetailedError, type HttpRequest, type HttpResponse, Upload } from "tus-js-client";
import { csrfToken, failure } from "../api/client";
import { ApiError } from "../api/errors";

const FIRST_CHUNK = 8 * 2 ** 20;
const LARGEST_CHUNK = 64 * 2 ** 20;
// Each chunk costs a wait for the server's disk, so those that take less than this grow.
const QUICK_MS = 1000;
const SMALLEST_CHUNK = 16 * 2 ** 10;
// Some proxies answer a large body by hanging up. This much passes nginx's default limit.
const CAUTIOUS_CHUNK = 512 * 2 ** 10;
const RETRY_DELAYS = [0, 100, 100, 200, 200, 500, 500, 1000, 1000, 2000, ...Array<number>(24).fill(5000)];
// The offset moved on, or the server is still busy with the request that was cut.
const RESUMABLE = [409, 423];
const GONE = [403, 404, 410];
const SIGNED_OUT = { code: "not_authenticated", detail: "You were signed out. Sign in, and try again." };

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

/** Unless it is stopped, tus-js-client starts afresh on any failure to learn how much has arrived. */
function keepWhatArrived(request: HttpRequest, response: HttpResponse): void {
  const status = response.getStatus();
  if (request.getMethod() !== "HEAD" || status < 400 || GONE.includes(status)) return;
  // The answer to a HEAD has no body to explain it.
  throw failure(status, status === 401 ? JSON.stringify(SIGNED_OUT) : "");
}

function explain(error: Error): ApiError {
  if (error instanceof DetailedError && error.causingError instanceof ApiError) return error.causingError;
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
  let [largest, chunkBegan] = [LARGEST_CHUNK, performance.now()];
  const transfer = new Upload(file, {
    ...withCsrf,
    onAfterResponse: keepWhatArrived,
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
    onChunkComplete: (size) => {
      const quick = performance.now() - chunkBegan < QUICK_MS;
      if (quick) transfer.options.chunkSize = Math.min(2 * size, largest);
      chunkBegan = performance.now();
    },
    onSuccess: listeners.onSuccess,
    onError: (error) => listeners.onError(explain(error)),
    onShouldRetry: (error) => {
      const { status, passing } = explain(error);
      const chunk = Math.min(transfer.options.chunkSize ?? FIRST_CHUNK, file.size);
      const smallest = { 413: SMALLEST_CHUNK, 0: CAUTIOUS_CHUNK }[status] ?? Infinity;
      const shrinks = error.originalRequest.getMethod() === "PATCH" && chunk > smallest;
      if (shrinks) transfer.options.chunkSize = largest = Math.max(Math.ceil(chunk / 4), smallest);
      if (passing) listeners.onRetry?.();
      return shrinks || passing || RESUMABLE.includes(status);
    },
  });
  const [earlier] = await transfer.findPreviousUploads();
  if (earlier) transfer.resumeFromPreviousUpload(earlier);
  return transfer;
}
