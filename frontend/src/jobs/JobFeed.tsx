import { useEffect } from "react";
import { listen } from "../api/socket";
import type { Job } from "../api/types";
import { receive, reloadResults, useJobs } from "./jobs";

function follow(project: number): () => void {
  return listen(`/ws/projects/${project}/jobs/`, {
    onOpen: () => {
      useJobs.setState({ connected: true });
      reloadResults();
    },
    onMessage: (job) => receive(job as Job),
    onClose: (failures) => {
      useJobs.setState({ connected: false });
      // A socket is never told why it was refused. A request is, and notices an expired sign-in.
      if (failures === 1) reloadResults();
    },
  });
}

/** Keeps a project's jobs up to date for as long as it is mounted. */
export function JobFeed({ project }: { project: number }) {
  useEffect(() => follow(project), [project]);
  return null;
}
