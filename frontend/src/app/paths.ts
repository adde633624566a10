import type { Video } from "../api/types";

type Place = Pick<Video, "id" | "project">;

export const projectPath = (project: number) => `/projects/${project}`;
export const tabPath = (project: number, tab: string) => projectPath(project) + (tab && `/${tab}`);
export const videoPath = (video: Place) => `${projectPath(video.project)}/videos/${video.id}`;
/** The workspace, for someone who has seen this run's results already. */
export const resultsPath = (video: Place, run: number) => `${videoPath(video)}?run=${run}&predictions=shown`;
export const framePath = (video: Place, run: number, frame: number) =>
  `${resultsPath(video, run)}&frame=${frame}`;
export const recognitionPath = (video: Place, run: number) => `${videoPath(video)}/runs/${run}/recognition`;
