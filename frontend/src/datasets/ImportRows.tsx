import { useMutation } from "@tanstack/react-query";
import { CircleCheck, FolderInput, X } from "lucide-react";
import { useEffect } from "react";
import { Link } from "wouter";
import { reload } from "../api/cache";
import { projectPath } from "../app/paths";
import { JobProgress } from "../jobs/JobProgress";
import { isUnfinished } from "../jobs/jobs";
import { For } from "../team/roles";
import { count, megabytes, moment } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { Problem, Progress } from "../ui/status";
import { deleteImport, type ProjectImport, retryImport } from "./api";
import { ImportButton } from "./ImportButton";
import { dropIfUnused } from "./importProjects";
import { sendFiles, type Sending, stopSending, useSending } from "./sending";

export function SendingRow({ project, sending }: { project: number; sending: Sending }) {
  const { files, size, sent, madeBy, error } = sending;
  const cancel = useMutation({ mutationFn: () => stopSending(project).then(() => dropIfUnused(project)) });
  const arrived = `${megabytes(sent)} of ${megabytes(size)}`;
  return (
    <li className="file-row" aria-label="Import">
      <FolderInput />
      <div>
        {!files ? (
          <>
            <b>The upload of {count(sending.count, "file")} was interrupted</b>
            <small>{arrived} had been sent. Choose the same files, and it goes on from there.</small>
          </>
        ) : error ? (
          <Problem>{error}</Problem>
        ) : (
          <Progress
            label={`Uploading ${count(files.length, "file")}`}
            share={sent / (size || 1)}
            detail={arrived}
          />
        )}
      </div>
      {!files && <ImportButton project={project} madeBy={madeBy} label="Choose the files" />}
      {files && error && (
        <button className="button" onClick={() => sendFiles(project, files, madeBy)}>
          Try again
        </button>
      )}
      <IconButton icon={X} label="Cancel the import" onClick={() => cancel.mutate()} />
    </li>
  );
}

export function ImportRow({ record }: { record: ProjectImport }) {
  const { id, job, summary, notes, project } = record;
  const done = job.state === "done";
  const superseded = useSending((all) => Boolean(all[project]));
  const retry = useMutation({ mutationFn: () => retryImport(record) });
  const remove = useMutation({
    mutationFn: async () => {
      await deleteImport(id);
      if (!done) await dropIfUnused(project);
    },
  });
  // An archive brings the project's name.
  useEffect(() => void (done && reload("projects")), [done]);
  return (
    <li className="file-row" aria-label="Import">
      {done ? <CircleCheck /> : <FolderInput />}
      <div>
        {isUnfinished(job) ? (
          <JobProgress job={job} />
        ) : done ? (
          <>
            <b>Imported {summary}</b>
            <small>{moment(record.created_at)}</small>
          </>
        ) : (
          <>
            <Problem>{job.error || "This import was cancelled."}</Problem>
            <small>
              {record.videos_saved ? `${count(record.videos_saved, "video")} came in.` : "Nothing came in."}
              {!record.can_retry &&
                " Mend the files and choose them again: only those that changed are sent."}
            </small>
          </>
        )}
        {notes.length > 0 && (
          <details open={notes.length < 5}>
            <summary data-warning>{count(notes.length, "note")}</summary>
            <ul className="left-out" tabIndex={0}>
              {notes.map((note, place) => (
                <li key={place}>{note}</li>
              ))}
            </ul>
          </details>
        )}
      </div>
      {done && (
        <Link className="button" href={projectPath(project)}>
          See the videos
        </Link>
      )}
      <For least="reviewer">
        {record.can_retry ? (
          <button className="button" disabled={retry.isPending} onClick={() => retry.mutate()}>
            Try again
          </button>
        ) : (
          job.state === "failed" &&
          !superseded && <ImportButton project={project} madeBy={record.made_by} label="Choose the files" />
        )}
        <IconButton
          icon={X}
          label={
            done
              ? "Dismiss this import's report"
              : isUnfinished(job)
                ? "Cancel the import"
                : "Give up the import"
          }
          onClick={() => remove.mutate()}
        />
      </For>
    </li>
  );
}
