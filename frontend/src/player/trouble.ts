/** Shorter waits than this would only make a spinner flicker. */
const STALL_MS = 300;
/** Time to find out that the file has been replaced, and to load the new one. */
const FAILURE_MS = 1500;
const EVENTS = ["loadstart", "seeking", "seeked", "waiting", "canplay", "playing", "pause", "error"] as const;

type Trouble = "stalled" | "failed" | null;

/** Reports when a video element has shown nothing new for a while, when it gives up, and when all is well. */
export function watchForTrouble(
  video: HTMLVideoElement,
  signal: AbortSignal,
  report: (trouble: Trouble) => void,
): void {
  let reported: Trouble = null;
  let timer: ReturnType<typeof setTimeout> | undefined;

  const current = (): Trouble => {
    if (video.error) return "failed";
    const needed = video.paused ? video.HAVE_CURRENT_DATA : video.HAVE_FUTURE_DATA;
    return !video.ended && (video.seeking || video.readyState < needed) ? "stalled" : null;
  };
  const tell = (trouble: Trouble) => {
    if (trouble !== reported) report((reported = trouble));
  };
  const look = ({ type }: Event) => {
    clearTimeout(timer);
    const trouble = current();
    if (trouble === "failed" && reported === "failed") return;
    // Under a drag, the next seek has begun by the time that one ends.
    if (!trouble || type === "seeked") tell(null);
    else if (trouble === "failed" || reported === "failed") tell("stalled");
    if (trouble) timer = setTimeout(() => tell(current()), trouble === "failed" ? FAILURE_MS : STALL_MS);
  };
  for (const event of EVENTS) video.addEventListener(event, look, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
}
