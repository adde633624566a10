import "./datasets.css";
import { useMutation } from "@tanstack/react-query";
import { FileArchive, FolderOpen } from "lucide-react";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { SHOWN_INLINE } from "../api/cache";
import { tabPath } from "../app/paths";
import { type Maker, MakerField } from "../importing/MakerField";
import { Dialog } from "../ui/Dialog";
import { FileButton, useFileDrop } from "../ui/files";
import { Problem } from "../ui/status";
import { projectFor } from "./importProjects";
import { sendFiles } from "./sending";

/** Without a project, it makes a new one. */
export function ImportDialog(props: { project?: number; madeBy?: Maker; onClose: () => void }) {
  const { project, onClose } = props;
  const [madeBy, setMadeBy] = useState(props.madeBy ?? "unstated");
  const { mutate, error, isPending } = useMutation({
    mutationFn: async (files: File[]) => {
      if (!files.length) throw new Error("That folder is empty.");
      const id = project ?? (await projectFor(files));
      sendFiles(id, files, madeBy);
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
      <MakerField
        label="Who made the time slots, if the files don't say"
        value={madeBy}
        onChange={setMadeBy}
      />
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
