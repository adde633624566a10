import { useQuery } from "@tanstack/react-query";
import { useStore } from "zustand";
import type { Character, Project } from "../api/types";
import { Page } from "../app/Page";
import { videoCastQuery } from "../cast/api";
import { useEditor } from "../editing/useEditor";
import { projectQuery } from "../projects/api";
import { Awaiting, NotFound } from "../ui/status";
import { clockQuery, isReady, type ReadyVideo, videoQuery } from "../videos/api";
import { Preparation } from "../videos/VideoCard";
import { WorkspaceView } from "./WorkspaceView";

/** Loads what the workspace needs, and shows it once all is there. */
export function WorkspacePage({
  user,
  projectId,
  videoId,
}: {
  user: number;
  projectId: number;
  videoId: number;
}) {
  const project = useQuery(projectQuery(projectId));
  const video = useQuery(videoQuery(videoId));
  const cast = useQuery(videoCastQuery(videoId));

  let waiting = <Awaiting queries={[project, video, cast]} />;
  if (project.data && video.data && cast.data) {
    if (video.data.project !== projectId) waiting = <NotFound />;
    else if (isReady(video.data))
      return <Opened user={user} project={project.data} video={video.data} cast={cast.data} />;
    else {
      waiting = (
        <div className="empty">
          <Preparation video={video.data} />
        </div>
      );
    }
  }
  return (
    <Page project={project.data} title={video.data?.name}>
      {waiting}
    </Page>
  );
}

function Opened({
  user,
  ...props
}: {
  user: number;
  project: Project;
  video: ReadyVideo;
  cast: Character[];
}) {
  const { project, video } = props;
  const clock = useQuery(clockQuery(video));
  const editor = useEditor(user, video.truth);
  const loaded = useStore(editor.store, ({ saved }) => saved !== null);

  if (clock.data && loaded) return <WorkspaceView {...props} clock={clock.data} editor={editor} />;
  return (
    <Page project={project} title={video.name}>
      <Awaiting queries={[clock]} />
    </Page>
  );
}
