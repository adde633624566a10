import { FileArchive, FolderOpen } from "lucide-react";
import { Dialog } from "../ui/Dialog";
import { FileButton, useFileDrop } from "../ui/files";
import { count } from "../ui/format";
import { Empty, Problem, Progress } from "../ui/status";
import { closePictureImport, importPictures, usePictureImport } from "./pictureImport";
import type { Schemas } from "./types";

export function PictureImportDialog({ project, video }: { project: number; video?: number }) {
  const { open, sending, result, error } = usePictureImport();
  const onFiles = (files: File[]) => importPictures(project, video, files);
  const drop = useFileDrop(onFiles);
  if (!open) return null;
  if (result) return <Outcome {...result} />;
  return (
    <Dialog title="Import pictures" onClose={closePictureImport}>
      {sending ? (
        <Progress label="Sending and reading the pictures" share={null} />
      ) : (
        <div className="drop-zone" {...drop}>
          <Empty icon={FolderOpen} title="Drop a folder or a zip">
            <p>
              Give each character a folder, as in Ada/front.jpg, or number their pictures as CFIV does, as in
              0_front.png.
            </p>
            <footer>
              <FileButton className="button" folder onFiles={onFiles}>
                <FolderOpen /> Choose a folder
              </FileButton>
              <FileButton className="button" accept=".zip" onFiles={onFiles}>
                <FileArchive /> Choose a zip
              </FileButton>
            </footer>
          </Empty>
        </div>
      )}
      {error && <Problem>{error}</Problem>}
    </Dialog>
  );
}

function Outcome({ characters, skipped }: Schemas["ImportedPictures"]) {
  const added = characters.flatMap(({ faces }) => faces).length;
  return (
    <Dialog title={`${count(added, "picture")} imported`} onClose={closePictureImport}>
      <ul className="imported" aria-label="Characters" tabIndex={0}>
        {characters.map(({ character, name, created, faces, repeats }) => (
          <li key={character}>
            <b className="ellipsis">{name}</b>
            <span className="muted">
              {created && "New, with "}
              {count(faces.length, "picture")}
              {repeats > 0 && `; had ${repeats} already`}
            </span>
          </li>
        ))}
      </ul>
      {skipped.length > 0 && (
        <ul className="imported note" aria-label="Left out" tabIndex={0}>
          <li data-warning>
            <b>{count(skipped.length, "picture")} left out</b>
          </li>
          {skipped.map((reason, index) => (
            <li key={index}>{reason}</li>
          ))}
        </ul>
      )}
      <footer>
        <button className="button primary" autoFocus onClick={closePictureImport}>
          Done
        </button>
      </footer>
    </Dialog>
  );
}
