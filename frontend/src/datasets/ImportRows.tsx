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
import { deleteImport, type ProjectImport } from "./api";
import { sendFiles, type Sending, stopSending } from "./sending";

export function SendingRow({ project, sending }: { project: number; sending: Sending }) {
  const { files, transfers, error } = sending;
  const size = files.reduce((sum, file) => sum + file.size, 0);
  const sent = [...transfers.values()].reduce((sum, each) => sum + each.sent, 0);
  return (
    <li className="file-row" aria-label="Import">
      <FolderInput />
      <div>
        {error ? (
          <Problem>{error}</Problem>
        ) : (
          <Progress
            label={`Uploading ${count(files.length, "file")}`}
            share={sent / (size || 1)}
            detail={`${megabytes(sent)} of ${megabytes(size)}`}
          />
        )}
      </div>
      {error && (
        <button className="button" onClick={() => sendFiles(project, files, transfers)}>
          Try again
        </button>
      )}
      <IconButton icon={X} label="Cancel the import" onClick={() => void stopSending(project)} />
    </li>
  );
}

export function ImportRow({ record }: { record: ProjectImport }) {
  const { id, job, summary, notes, project } = record;
  const remove = useMutation({ mutationFn: () => deleteImport(id) });
  const done = job.state === "done";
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
            <small>The project is as it was. Mend the files, then choose Import again.</small>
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
        <IconButton
          icon={X}
          label={isUnfinished(job) ? "Cancel the import" : "Dismiss this import's report"}
          onClick={() => remove.mutate()}
        />
      </For>
    </li>
  );
}
