import { FolderInput } from "lucide-react";
import { lazy, Suspense, useState } from "react";

const ImportDialog = lazy(() => import("./ImportDialog"));

export function ImportButton({ project, disabled }: { project?: number; disabled?: boolean }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button className="button" disabled={disabled} onClick={() => setOpen(true)}>
        <FolderInput /> {project ? "Import" : "Import a dataset or archive"}
      </button>
      <Suspense>{open && <ImportDialog project={project} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
