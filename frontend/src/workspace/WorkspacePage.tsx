import { usePrefetchQuery, useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useStore } from "zustand";
import type { Character, Project } from "../api/types";
import { Page } from "../app/Page";
import { videoCastQuery } from "../cast/api";
import { useEditor } from "../editing/useEditor";
import { projectQuery } from "../projects/api";
import { timelinesQuery } from "../review/api";
import type { TimelineSummary } from "../review/types";
import { Awaiting, NotFound } from "../ui/status";
import { clockQuery, isReady, type ReadyVideo, videoQuery } from "../videos/api";
import { Preparation } from "../videos/VideoCard";
import { setParameter, useParameter } from "./address";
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
  usePrefetchQuery(timelinesQuery(videoId));

  let waiting = <Awaiting queries={[project, video, cast]} />;
  if (project.data && video.data && cast.data) {
    if (video.data.project !== projectId) waiting = <NotFound />;
    else if (isReady(video.data))
      return <Chosen user={user} project={project.data} video={video.data} cast={cast.data} />;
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

interface Props {
  user: number;
  project: Project;
  video: ReadyVideo;
  cast: Character[];
}

/** The timeline that the address names, or else the ground truth. */
function Chosen(props: Props) {
  const { project, video } = props;
  const timelines = useQuery(timelinesQuery(video.id));
  const named = Number(useParameter("timeline") ?? video.truth);
  // While someone marks a video independently, theirs is the only one that they are shown.
  const own = named === video.truth ? timelines.data?.find(({ kind }) => kind === "annotation") : undefined;
  const { id, kind } = timelines.data?.find((each) => each.id === named) ?? own ?? {};
  // It stays open when submitting brings the ground truth into sight.
  useEffect(() => {
    if (id && id !== named) setParameter("timeline", id);
  }, [id, named]);
  if (id && kind && kind !== "prediction") return <Opened key={id} {...props} {...{ id, kind }} />;
  return (
    <Page project={project} title={video.name}>
      {timelines.data && !timelines.isFetching ? <NotFound /> : <Awaiting queries={[timelines]} />}
    </Page>
  );
}

function Opened({ user, id, ...props }: Props & Pick<TimelineSummary, "id" | "kind">) {
  const { project, video } = props;
  const clock = useQuery(clockQuery(video));
  const editor = useEditor(user, id);
  const loaded = useStore(editor.store, ({ saved }) => saved !== null);

  if (clock.data && loaded) return <WorkspaceView {...props} clock={clock.data} editor={editor} />;
  return (
    <Page project={project} title={video.name}>
      <Awaiting queries={[clock]} />
    </Page>
  );
}
