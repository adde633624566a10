import type { Video } from "../api/types";

export const projectPath = (project: number) => `/projects/${project}`;
export const videoPath = (video: Video) => `${projectPath(video.project)}/videos/${video.id}`;
export const framePath = (video: Video, run: number, frame: number) =>
  `${videoPath(video)}?run=${run}&frame=${frame}`;
export const recognitionPath = (video: Video, run: number) => `${videoPath(video)}/runs/${run}/recognition`;
