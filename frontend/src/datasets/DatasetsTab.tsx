import "./datasets.css";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Archive, Plus } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { Link } from "wouter";
import { tabPath } from "../app/paths";
import { For } from "../team/roles";
import { Report } from "../ui/Report";
import { Awaiting } from "../ui/status";
import { type Export, exportsQuery, importsQuery, startArchive } from "./api";
import { ExportRow } from "./ExportRow";
import { ImportButton } from "./ImportButton";
import { ImportRow, SendingRow } from "./ImportRows";
import { NewVersion } from "./NewVersion";
import { isActive, recallSending, useSending } from "./sending";
import { forgetFiles } from "./sentFiles";

export function DatasetsTab({ project }: { project: number }) {
  const exports = useQuery(exportsQuery(project));
  const imports = useQuery(importsQuery(project));
  const sending = useSending((all) => all[project]);
  useEffect(() => recallSending(project), [project]);
  // Once every import is in, the server has let go of their files.
  const allIn = imports.data?.every(({ job }) => job.state === "done") && !imports.isFetching && !sending;
  useEffect(() => {
    if (allIn) forgetFiles(project, true);
  }, [allIn, project]);
  const [creating, setCreating] = useState(false);
  const archive = useMutation({ mutationFn: () => startArchive(project) });
  if (!exports.data || !imports.data) return <Awaiting queries={[exports, imports]} />;

  const ofKinds = (...kinds: Export["kind"][]) => exports.data.filter(({ kind }) => kinds.includes(kind));
  return (
    <Report
      title="Datasets"
      about="What leaves this project as a file. Each is frozen: it downloads as the same bytes every time."
      tools={
        <For least="reviewer">
          <ImportButton project={project} disabled={isActive(sending)} />
          <For least="owner">
            <button className="button" disabled={archive.isPending} onClick={() => archive.mutate()}>
              <Archive /> Archive the project
            </button>
          </For>
          <button className="button primary" onClick={() => setCreating(true)}>
            <Plus /> New version
          </button>
        </For>
      }
    >
      {(sending ?? imports.data.length > 0) && (
        <ul className="file-rows">
          {sending && <SendingRow project={project} sending={sending} />}
          {imports.data
            .filter(({ id }) => sending?.earlier?.includes(id) ?? true)
            .map((record) => (
              <ImportRow key={record.id} record={record} />
            ))}
        </ul>
      )}
      <Files title="Dataset versions" files={ofKinds("dataset")}>
        Choose New version for a dataset that you can publish: time slots and face pictures in the CFIV
        layout, with splits, checksums and a dataset card.
      </Files>
      <Files title="Reels, clips and drawn videos" files={ofKinds("reel", "clips", "drawn")}>
        Cut a reel from a character's menu, or from any <Link href={tabPath(project, "search")}>search</Link>.
        A run's panel makes the video with its boxes drawn in.
      </Files>
      <Files title="Project archives" files={ofKinds("archive")}>
        Archive the project to move it to another server, with its videos, runs and history.
      </Files>
      {creating && <NewVersion project={project} onClose={() => setCreating(false)} />}
    </Report>
  );
}

/** `children` say how to make the first. */
function Files({ title, files, children }: { title: string; files: Export[]; children: ReactNode }) {
  return (
    <section className="file-section" aria-label={title}>
      <h2>{title}</h2>
      {files.length ? (
        <ul className="file-rows">
          {files.map((file) => (
            <ExportRow key={file.id} file={file} />
          ))}
        </ul>
      ) : (
        <p className="muted">{children}</p>
      )}
    </section>
  );
}
