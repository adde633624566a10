import "./importing.css";
import { useMutation, useQuery } from "@tanstack/react-query";
import { FileText, FolderOpen } from "lucide-react";
import { useEffect } from "react";
import { SHOWN_INLINE } from "../api/cache";
import { Dialog } from "../ui/Dialog";
import { FileButton, useFileDrop } from "../ui/files";
import { Problem, Spinner } from "../ui/status";
import { useWorkspace } from "../workspace/workspace";
import { formatsQuery, previewImport, worthSending } from "./api";
import { ImportForm } from "./ImportForm";

export function ImportDialog({ dropped, onClose }: { dropped: File[]; onClose: () => void }) {
  const { editor } = useWorkspace();
  const formats = useQuery(formatsQuery).data ?? [];
  const {
    mutate: choose,
    data: opened,
    error,
    isPending,
    reset,
  } = useMutation({
    mutationFn: async (chosen: File[]) => {
      const files = await worthSending(chosen);
      return { files, first: await previewImport(editor.timeline, { files, answers: {} }) };
    },
    meta: SHOWN_INLINE,
  });
  const drop = useFileDrop(choose);
  useEffect(() => {
    if (dropped.length) choose(dropped);
  }, [dropped, choose]);

  return (
    <Dialog
      title="Import slots"
      description={
        opened
          ? "Other lanes stay as they are. Undo or the history brings back what is replaced."
          : "You will see what was found before anything changes."
      }
      onClose={onClose}
    >
      {opened ? (
        <ImportForm {...opened} onBack={reset} onClose={onClose} />
      ) : (
        <div className="drop-zone import-drop" {...drop}>
          <p role="status">
            {isPending && <Spinner />}
            {isPending ? "Reading…" : "Drop a file, a zip or a CFIV folder here"}
          </p>
          <div>
            <FileButton className="button primary" onFiles={choose}>
              <FileText /> Choose a file
            </FileButton>
            <FileButton className="button" folder onFiles={choose}>
              <FolderOpen /> Choose a folder
            </FileButton>
          </div>
          <small>{formats.flatMap(({ reads, title }) => (reads ? title : [])).join(", ")}</small>
        </div>
      )}
      {error && <Problem>{error.message}</Problem>}
    </Dialog>
  );
}
