import { videoPath } from "../app/paths";
import { describeShare } from "../editing/describe";
import { count } from "../ui/format";
import type { Assignment } from "./types";

/** The video, with the panel in which it is reviewed. */
export const reviewPath = ({ video, project }: Pick<Assignment, "video" | "project">) =>
  `${videoPath({ id: video, project })}?panel=team`;

export const assignmentPath = (row: Assignment) => `${reviewPath(row)}&timeline=${row.id}`;

export function describeProgress({ version, done_frames, frames, open_comments }: Assignment): string {
  const begun = version ? "Begun" : "Not begun";
  const done = done_frames ? `${describeShare(done_frames / frames)} done` : begun;
  return open_comments ? `${done} · ${count(open_comments, "open comment")}` : done;
}
