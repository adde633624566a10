import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { ScanFace } from "lucide-react";
import { useEffect } from "react";
import { useSearchParams } from "wouter";
import { useStore } from "zustand";
import { reload } from "../../api/cache";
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
import { NamingDialog } from "./NamingDialog";

/** Where the video's analysis stands, and the way in to naming the people that it found. */
export function NamingCall({ everyone }: { everyone: Character[] }) {
  const { video, editor } = useWorkspace();
  const discoveries = useQuery(discoveriesQuery({ video: video.id }));
  const job = discoveries.data?.[0]?.job;
  const done = job?.state === "done";
  // Asked for anew at the end, so that "none yet" is never shown as "none".
  const query = useQuery({
    ...groupsQuery(video.id, done),
    enabled: !!job,
    placeholderData: keepPreviousData,
  });
  const groups = query.data?.length || (done && !query.isPlaceholderData) ? query.data : undefined;
  const [parameters] = useSearchParams();

  // Each instalment of people comes with its cuts.
  const instalment = useStore(editor.store, ({ saved }) => job?.state === "running" && saved?.cutsVersion);
  useEffect(() => {
    if (instalment) void reload("cast");
  }, [instalment]);

  const error = discoveries.error ?? query.error;
  let pending = null;
  if (!groups && error) pending = <Problem>{error.message}</Problem>;
  else if (discoveries.data && !done) pending = <Analysis video={video.id} job={job} />;
  return (
    <>
      {(pending ?? groups) && (
        <div className="cast-call">
          {groups && <Found groups={groups} everyone={everyone} />}
          {pending}
        </div>
      )}
      {parameters.get("cast") === NAMING && (
        <NamingDialog groups={groups} everyone={everyone} pending={pending} />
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
