const UNREACHABLE = "The server can't be reached. Check that it is running and that you are connected.";

/** A failed request, with a message fit to show. `status` is 0 when no answer came. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code = "",
    message = status
      ? `The server answered with error ${status}. Try again, or look at its log.`
      : UNREACHABLE,
  ) {
    super(message);
  }

  /** From the API's error shape. A proxy in front of the server may answer with anything. */
  static fromBody(status: number, body: string): ApiError {
    try {
      const { code, detail } = JSON.parse(body) as { code?: string; detail?: string };
      return new ApiError(status, code, detail);
    } catch {
      return new ApiError(status);
    }
  }

  get signedOut(): boolean {
    return this.code === "not_authenticated";
  }

  /** The user's role, or the timeline's status, stands in the way. */
  get barred(): boolean {
    return ["forbidden", "locked"].includes(this.code);
  }

  /** Whether the same request may succeed later. */
  get passing(): boolean {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}
