import { useMutation, useQuery } from "@tanstack/react-query";
import { ScanFace } from "lucide-react";
import { lazy, Suspense } from "react";
import { useSearchParams } from "wouter";
import type { Character, Job } from "../../api/types";
import { JobProgress } from "../../jobs/JobProgress";
import { cancelJob, isUnfinished } from "../../jobs/jobs";
import { For } from "../../team/roles";
import { Problem } from "../../ui/status";
import { useWorkspace } from "../../workspace/workspace";
import { NAMING, openNaming } from "../state";
import type { Group } from "../types";
import { discoveriesQuery, groupsQuery, startDiscovery } from "./api";
import { awaitsName, sections } from "./groups";

const NamingDialog = lazy(() => import("./NamingDialog"));

/** Where the video's analysis stands, and the way in to naming the people that it found. */
export function NamingCall({ everyone }: { everyone: Character[] }) {
  const { video } = useWorkspace();
  const discoveries = useQuery(discoveriesQuery({ video: video.id }));
  const job = discoveries.data?.[0]?.job;
  const groups = useQuery({ ...groupsQuery(video.id), enabled: job?.state === "done" });
  const [parameters] = useSearchParams();

  const error = discoveries.error ?? groups.error;
  let pending = null;
  if (!groups.data && error) pending = <Problem>{error.message}</Problem>;
  else if (discoveries.data && job?.state !== "done") pending = <Analysis video={video.id} job={job} />;
  return (
    <>
      {(pending ?? groups.data) && (
        <div className="cast-call">{pending ?? <Found groups={groups.data ?? []} everyone={everyone} />}</div>
      )}
      {parameters.get("cast") === NAMING && (
        <Suspense>
          <NamingDialog groups={groups.data} everyone={everyone} pending={pending} />
        </Suspense>
      )}
    </>
  );
}

function Analysis({ video, job }: { video: number; job?: Job }) {
  const start = useMutation({ mutationFn: startDiscovery });
  const stop = useMutation({ mutationFn: cancelJob });
  if (job && isUnfinished(job)) {
    return (
      <>
        <JobProgress job={job} />
        <For least="reviewer">
          <button className="button" onClick={() => stop.mutate(job.id)}>
            Stop finding people
          </button>
        </For>
      </>
    );
  }
  return (
    <>
      {job?.error && <Problem>Finding people failed. {job.error}</Problem>}
      <button className="button" onClick={() => start.mutate(video)}>
        <ScanFace /> {job?.error ? "Try again" : "Find shots and people"}
      </button>
    </>
  );
}

function Found({ groups, everyone }: { groups: Group[]; everyone: Character[] }) {
  const { cast } = useWorkspace();
  if (!groups.length) return <p className="hint">No clear faces were found in this video.</p>;
  const waiting = sections(groups).main.filter(awaitsName);
  const newcomers = everyone.filter(
    ({ id }) => waiting.some(({ suggestion }) => suggestion === id) && !cast.some((each) => each.id === id),
  );
  return (
    <>
      <button className={!cast.length || newcomers.length ? "button primary" : "button"} onClick={openNaming}>
        <ScanFace /> Name the cast{waiting.length > 0 && ` (${waiting.length})`}
      </button>
      {newcomers.length > 0 && (
        <p className="hint">Suggested: {newcomers.map(({ name }) => name).join(", ")}</p>
      )}
    </>
  );
}
