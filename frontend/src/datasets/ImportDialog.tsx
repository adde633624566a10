import "./datasets.css";
import { useMutation } from "@tanstack/react-query";
import { FileArchive, FolderOpen } from "lucide-react";
import { navigate } from "wouter/use-browser-location";
import { SHOWN_INLINE } from "../api/cache";
import { tabPath } from "../app/paths";
import { pathOf } from "../cast/pictureImport";
import { createProject } from "../projects/api";
import { Dialog } from "../ui/Dialog";
import { FileButton, useFileDrop } from "../ui/files";
import { Problem } from "../ui/status";
import { sendFiles } from "./sending";

/** That of the one folder or zip that holds everything. An archive brings its own. */
function nameFor(files: File[]): string {
  const [top, ...others] = new Set(files.map((file) => pathOf(file).split("/")[0]));
  return (!others.length && top?.replace(/\.zip$/i, "").trim()) || "Imported dataset";
}

/** Without a project, it makes a new one. */
export default function ImportDialog({ project, onClose }: { project?: number; onClose: () => void }) {
  const { mutate, error, isPending } = useMutation({
    mutationFn: async (files: File[]) => {
      if (!files.length) throw new Error("That folder is empty.");
      const id = project ?? (await createProject(nameFor(files))).id;
      sendFiles(id, files);
      navigate(tabPath(id, "datasets"));
    },
    onSuccess: onClose,
    meta: SHOWN_INLINE,
  });
  function take(files: File[]): void {
    if (!isPending) mutate(files);
  }
  const drop = useFileDrop(take);
  return (
    <Dialog
      title={project ? "Import into this project" : "Import a project"}
      description="A dataset in the CFIV layout, or a project archive from ViCTer Web."
      onClose={onClose}
    >
      <div className="drop-zone dataset-drop" {...drop}>
        <p>Drop zips or folders here</p>
        <div>
          <FileButton className="button primary" accept=".zip" onFiles={take}>
            <FileArchive /> Choose zips
          </FileButton>
          <FileButton className="button" folder onFiles={take}>
            <FolderOpen /> Choose a folder
          </FileButton>
        </div>
      </div>
      {error && <Problem>{error.message}</Problem>}
      <p className="hint">
        Each video has a folder or zip, such as vct1, that holds <code>face/</code> and{" "}
        <code>time_slot/</code>. Videos that are missing can be attached later.
      </p>
    </Dialog>
  );
}
