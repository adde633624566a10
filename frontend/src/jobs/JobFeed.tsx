import { useEffect } from "react";
import { listen } from "../api/socket";
import type { Job } from "../api/types";
import { receive, reloadResults, useJobs } from "./jobs";

function follow(project: number): () => void {
  let dropped = false;
  return listen(`/ws/projects/${project}/jobs/`, {
    onOpen: () => {
      useJobs.setState({ connected: true });
      // The first connection sends all that is newer than what the page has just fetched.
      if (dropped) reloadResults();
    },
    onMessage: (job) => receive(job as Job),
    onClose: (failures) => {
      useJobs.setState({ connected: false });
      dropped = true;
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
