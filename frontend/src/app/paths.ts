import type { Video } from "../api/types";

export const projectPath = (project: number) => `/projects/${project}`;
export const videoPath = (video: Video) => `${projectPath(video.project)}/videos/${video.id}`;
