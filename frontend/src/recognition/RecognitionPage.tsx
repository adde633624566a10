import "./recognition.css";
import "./faces.css";
import { useQuery } from "@tanstack/react-query";
import { ChartScatter } from "lucide-react";
import { useMemo } from "react";
import { Link } from "wouter";
import type { Run } from "../api/types";
import { Page } from "../app/Page";
import { resultsPath, videoPath } from "../app/paths";
import { castQuery } from "../cast/api";
import { projectQuery } from "../projects/api";
import { runsQuery } from "../runs/api";
import { Unfinished } from "../runs/Unfinished";
import { Awaiting, Empty, NotFound } from "../ui/status";
import { clockQuery, isReady, type ReadyVideo, videoQuery } from "../videos/api";
import { measuresQuery, recognitionQuery, useEpochs } from "./api";
import { Curves } from "./Curves";
import { StudyContext, studyOf } from "./study";
import { Card, StudyView } from "./StudyView";

interface Props {
  projectId: number;
  videoId: number;
  runId: number;
  confirming: boolean;
}

export default function RecognitionPage({ projectId, videoId, runId, confirming }: Props) {
  const project = useQuery(projectQuery(projectId));
  const video = useQuery(videoQuery(videoId));
  const runs = useQuery(runsQuery(videoId));
  const run = runs.data?.find(({ id }) => id === runId);
  const parent = video.data && {
    title: video.data.name,
    path: run?.has_recognition ? resultsPath(video.data, runId) : videoPath(video.data),
  };

  let content = <Awaiting queries={[project, video, runs]} />;
  if (project.data && video.data && runs.data && parent) {
    if (!run || video.data.project !== projectId || !isReady(video.data)) content = <NotFound />;
    else if (run.has_recognition) content = <Finished {...{ run, confirming }} video={video.data} />;
    else if (run.job.state !== "done") content = <UnderWay run={run} />;
    else {
      content = (
        <Empty icon={ChartScatter} title="This run has no map of faces">
          <p>Start a ViCTer or Faces only run to see how its recogniser tells the cast apart.</p>
          <Link className="button" href={parent.path}>
            Back to the video
          </Link>
        </Empty>
      );
    }
  }
  return (
    <Page project={project.data} parent={parent} title="Recognition">
      {content}
    </Page>
  );
}

function UnderWay({ run }: { run: Run }) {
  const epochs = useEpochs(run) ?? [];
  return (
    <main className="study-body">
      <h1>Recognition</h1>
      <Card title="Progress" about="The map of faces comes when the run has finished.">
        <Unfinished run={run} />
      </Card>
      {epochs.length > 0 && (
        <Card title="Training">
          <Curves epochs={epochs} training={run.training} />
        </Card>
      )}
    </main>
  );
}

function Finished({ video, run, confirming }: { video: ReadyVideo; run: Run; confirming: boolean }) {
  const cast = useQuery(castQuery(video.project));
  const clock = useQuery(clockQuery(video));
  const recognition = useQuery(recognitionQuery(run.id));
  const measures = useQuery(measuresQuery(run.id));
  const study = useMemo(
    () =>
      cast.data &&
      clock.data &&
      recognition.data &&
      measures.data && {
        video,
        run,
        clock: clock.data,
        ...studyOf(cast.data, recognition.data, measures.data),
      },
    [video, run, cast.data, clock.data, recognition.data, measures.data],
  );
  if (!study) return <Awaiting queries={[cast, clock, recognition, measures]} />;
  return (
    <StudyContext value={study}>
      <StudyView confirming={confirming} />
    </StudyContext>
  );
}
