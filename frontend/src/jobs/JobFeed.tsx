import { useEffect } from "react";
import type { Job } from "../api/types";
import { receive, reloadResults, useJobs } from "./jobs";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

function follow(project: number): () => void {
  let socket: WebSocket;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  const connect = () => {
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/projects/${project}/jobs/`);
    socket.onopen = () => {
      failures = 0;
      useJobs.setState({ connected: true });
      reloadResults();
    };
    socket.onmessage = ({ data }: MessageEvent<string>) => receive(JSON.parse(data) as Job);
    socket.onclose = () => {
      useJobs.setState({ connected: false });
      // A socket is never told why it was refused. A request is, and notices an expired sign-in.
      if (failures === 1) reloadResults();
      retry = setTimeout(connect, Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS));
    };
  };
  connect();

  return () => {
    clearTimeout(retry);
    socket.onclose = null;
    socket.close();
  };
}

/** Keeps a project's jobs up to date for as long as it is mounted. */
export function JobFeed({ project }: { project: number }) {
  useEffect(() => follow(project), [project]);
  return null;
}
