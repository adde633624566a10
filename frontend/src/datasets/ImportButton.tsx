import { FolderInput } from "lucide-react";
import { useState } from "react";
import type { Maker } from "../importing/MakerField";
import { ImportDialog } from "./ImportDialog";

interface Props {
  project?: number;
  madeBy?: Maker;
  label?: string;
  disabled?: boolean;
}

export function ImportButton({ project, madeBy, label, disabled }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button className="button" disabled={disabled} onClick={() => setOpen(true)}>
        <FolderInput /> {label ?? (project ? "Import" : "Import a dataset or archive")}
      </button>
      {open && <ImportDialog project={project} madeBy={madeBy} onClose={() => setOpen(false)} />}
    </>
  );
}
