import "./cast.css";
import { useQuery } from "@tanstack/react-query";
import { FolderInput } from "lucide-react";
import { type ComponentProps, memo, use, useEffect } from "react";
import type { Character } from "../api/types";
import { JobProgress } from "../jobs/JobProgress";
import { For, useMay } from "../team/roles";
import { useFileDrop } from "../ui/files";
import { IconButton } from "../ui/IconButton";
import { toast } from "../ui/toast";
import { useFinder } from "../ui/useFinder";
import { WorkspaceContext } from "../workspace/workspace";
import { addPictures, castQuery } from "./api";
import { CharacterCard } from "./CharacterCard";
import { FaceDialog } from "./FaceDialog";
import { NamingCall } from "./naming/NamingCall";
import { KnownCharacters, NewCharacter } from "./NewCharacter";
import { importPictures, namesCharacters, openPictureImport } from "./pictureImport";
import { PictureImportDialog } from "./PictureImportDialog";
import { choose, useChosen } from "./state";

export const NEW_CHARACTER_FIELD = "new-character";

interface Props {
  project: number;
  cast: Character[];
  /** Beside a player, where `cast` is the video's, and faces can be picked from the picture. */
  inWorkspace?: boolean;
}

function give(character: Character | undefined, pictures: File[]): void {
  if (character) {
    choose(character.id);
    addPictures(character, pictures);
  } else toast("Add a character first, then give them pictures.");
}

function take(
  files: File[],
  project: number,
  video?: number,
  character?: Character,
  chosen?: Character,
): void {
  if (namesCharacters(files, !!character)) importPictures(project, video, files);
  else give(character ?? chosen, files);
}

type ListedProps = Omit<ComponentProps<typeof CharacterCard>, "onDrop" | "onPick">;

/** Choosing someone then redraws two cards, and not a hundred. */
const Listed = memo(function Listed(props: ListedProps) {
  const { character, video } = props;
  return (
    <CharacterCard
      {...props}
      onDrop={(files) => take(files, character.project, video, character)}
      onPick={(files) => give(character, files)}
    />
  );
});

export function CastPanel({ project, cast, inWorkspace = false }: Props) {
  const video = inWorkspace ? use(WorkspaceContext)?.video.id : undefined;
  const everyone = useQuery(castQuery(project)).data ?? cast;
  const absent = video ? everyone.filter(({ videos }) => !videos.includes(video)) : [];
  const chosen = useChosen(cast);
  const edits = useMay("annotator");
  const { found, field, none } = useFinder(cast, "Find a character");
  const checking = cast.flatMap(({ faces }) => faces).find(({ state }) => state === "checking");

  const drop = useFileDrop((files) => take(files, project, video, undefined, chosen));

  useEffect(() => {
    const paste = (event: ClipboardEvent) => {
      const files = [...(event.clipboardData?.files ?? [])];
      if (!files.length || !edits) return;
      event.preventDefault();
      give(chosen, files);
    };
    document.addEventListener("paste", paste);
    return () => document.removeEventListener("paste", paste);
  }, [chosen, edits]);

  return (
    <aside className="panel cast" aria-label="Cast" {...(edits && drop)}>
      <header>
        <h2>Cast</h2>
        <For least="annotator">
          <div>
            {video && absent.length > 0 && <KnownCharacters absent={absent} video={video} />}
            <IconButton icon={FolderInput} label="Import pictures" onClick={openPictureImport} />
          </div>
        </For>
      </header>
      <div className="panel-body">
        {video && edits && <NamingCall everyone={everyone} />}
        {field}
        {none}
        <ul>
          {found.map((character) => (
            <Listed
              key={character.id}
              character={character}
              chosen={character === chosen}
              everyone={everyone}
              video={video}
            />
          ))}
        </ul>
        <For least="annotator">
          <NewCharacter id={NEW_CHARACTER_FIELD} project={project} video={video} absent={absent} />
        </For>
        {checking && (
          <div className="loading">
            <JobProgress job={checking.job} />
          </div>
        )}
        {!cast.length && edits && (
          <p className="hint">
            {video
              ? "You can also add a name here and click their face, or drop a folder or zip of pictures."
              : "Open a video to name the people found in it. Or add them here, or drop a folder or zip of pictures."}
          </p>
        )}
      </div>
      <FaceDialog cast={everyone} />
      <PictureImportDialog project={project} video={video} />
    </aside>
  );
}
