import type { Edge } from "../editing/lanes";
import type { FrameClock } from "./clock";

const FRAME = /^(?:f(?:rame)? ?(\d+)|(\d+) ?f(?:rames?)?)$/;
const TIME = /^(?:(?:(\d+):(?=[0-5]?\d:))?(\d+):(?=[0-5]?\d(?!\d)))?(\d+(?:[.,]\d*)?|[.,]\d+) ?s?$/;

/** The frame edge for `1:02.5`, `62.5` or `f1500`. A frame typed as an end is the last one included. */
export function typedEdge(typed: string, clock: FrameClock, edge: Edge = "start"): number {
  // East Asian keyboards type full-width digits and marks.
  const text = typed.normalize("NFKC").trim().toLowerCase();
  const [frame, time] = [FRAME.exec(text), TIME.exec(text)];
  if (frame) {
    const number = Number(frame[1] ?? frame[2]);
    if (number >= clock.frames) throw new Error(`The last frame is ${clock.frames - 1}.`);
    return edge === "end" ? number + 1 : number;
  }
  if (!time) throw new Error(`“${typed}” is not a time. Type 1:02.5, or seconds, or a frame as f1500.`);
  const [, hours = "0", minutes = "0", rest = "0"] = time;
  const seconds = Number(hours) * 3600 + Number(minutes) * 60 + Number(rest.replace(",", "."));
  if (seconds > clock.duration + 1) throw new Error(`${typed} is past the end of the video.`);
  return clock.nearestEdge(seconds);
}
