import type { Video } from "../api/types";

export const projectPath = (project: number) => `/projects/${project}`;
export const videoPath = (video: Video) => `${projectPath(video.project)}/videos/${video.id}`;
/** The workspace, for someone who has seen this run's results already. */
export const resultsPath = (video: Video, run: number) => `${videoPath(video)}?run=${run}&predictions=shown`;
export const framePath = (video: Video, run: number, frame: number) =>
  `${resultsPath(video, run)}&frame=${frame}`;
export const recognitionPath = (video: Video, run: number) => `${videoPath(video)}/runs/${run}/recognition`;
