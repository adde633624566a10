import "./datasets.css";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Archive, Download, Film, Package, ScanFace, Scissors, Trash2, X } from "lucide-react";
import { useState } from "react";
import { sessionQuery } from "../account/api";
import { JobProgress } from "../jobs/JobProgress";
import { isUnfinished } from "../jobs/jobs";
import { For } from "../team/roles";
import { megabytes, moment } from "../ui/format";
import { IconButton } from "../ui/IconButton";
import { DeletePrompt } from "../ui/prompts";
import { Problem } from "../ui/status";
import { deleteExport, type Export } from "./api";

const ICONS = { dataset: Package, archive: Archive, reel: Film, clips: Scissors, drawn: ScanFace };

export function ExportRow({ file }: { file: Export }) {
  const { id, name, job, url, version } = file;
  const [deleting, setDeleting] = useState(false);
  const remove = useMutation({ mutationFn: () => deleteExport(id) });
  const own = useQuery(sessionQuery).data?.user?.username === file.author;
  const remover = own && file.kind !== "dataset" && file.kind !== "archive" ? "annotator" : "reviewer";
  const Icon = ICONS[file.kind];
  return (
    <li className="file-row" aria-label={name}>
      <Icon />
      <div>
        <b className="ellipsis" title={name}>
          {version ? `Version ${version}` : name}
        </b>
        {url ? (
          <>
            <p>{file.summary}</p>
            <small>
              {[megabytes(file.size ?? 0), moment(file.created_at), file.author].filter(Boolean).join(" · ")}
            </small>
            {version && (
              <small>
                SHA-256 <code>{file.sha256}</code>
              </small>
            )}
          </>
        ) : isUnfinished(job) ? (
          <JobProgress job={job} />
        ) : (
          <Problem>{job.error || "This export was cancelled."}</Problem>
        )}
      </div>
      {url ? (
        <>
          <a className="button" href={url} download>
            <Download /> Download
          </a>
          <For least={remover}>
            <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => setDeleting(true)} />
          </For>
        </>
      ) : (
        <For least={remover}>
          <IconButton
            icon={X}
            label={`${isUnfinished(job) ? "Cancel" : "Dismiss"} ${name}`}
            onClick={() => remove.mutate()}
          />
        </For>
      )}
      {deleting && (
        <DeletePrompt
          name={name}
          loses={`${version ? "This version can't be made again. " : ""}The project keeps its own work.`}
          onDelete={() => deleteExport(id)}
          onClose={() => setDeleting(false)}
        />
      )}
    </li>
  );
}
