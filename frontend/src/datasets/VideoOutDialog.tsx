import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { tabPath } from "../app/paths";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { type Export, exportsQuery } from "./api";
import { ExportRow } from "./ExportRow";

interface Props {
  project: number;
  title: string;
  description: string;
  submit: string;
  start: (field: (name: string) => string) => Promise<Export>;
  onClose: () => void;
  children?: ReactNode;
}

/** Asks for a video to be made, then follows it until it can be downloaded. */
export function VideoOutDialog({ project, title, description, submit, start, onClose, children }: Props) {
  const [id, setId] = useState<number>();
  const file = useQuery(exportsQuery(project)).data?.find((each) => each.id === id);
  return (
    <Dialog title={title} description={description} onClose={onClose}>
      {file ? (
        <>
          <ul className="file-rows" aria-live="polite">
            <ExportRow file={file} />
          </ul>
          <p className="hint">
            You can close this. The file is kept under{" "}
            <Link href={tabPath(project, "datasets")}>Datasets</Link>.
          </p>
        </>
      ) : (
        <Form submit={submit} onSubmit={async (field) => setId((await start(field)).id)} onCancel={onClose}>
          {children}
        </Form>
      )}
    </Dialog>
  );
}
