import { useIsMutating } from "@tanstack/react-query";
import { ImagePlus, TriangleAlert } from "lucide-react";
import type { Character, Face } from "../api/types";
import { FileButton, useFileDrop } from "../ui/files";
import { count } from "../ui/format";
import { ItemMenu } from "../ui/ItemMenu";
import { Spinner } from "../ui/status";
import { useInSight } from "../ui/useInSight";
import { addingFaces, addPictures, deleteCharacter, renameCharacter } from "./api";
import { FACE_STATES } from "./FaceDialog";
import { tinted } from "./palette";
import { choose, openFace } from "./state";

interface Props {
  character: Character;
  chosen: boolean;
  shortcut: number | null;
  inWorkspace: boolean;
}

export function CharacterCard({ character, chosen, shortcut, inWorkspace }: Props) {
  const { id, name, faces } = character;
  const sending = useIsMutating({ mutationKey: addingFaces(character) });
  const card = useInSight<HTMLLIElement>(chosen);
  const onFiles = (files: File[]) => {
    choose(id);
    addPictures(character, files);
  };
  return (
    <li
      ref={card}
      className="character"
      aria-label={name}
      data-chosen={chosen}
      style={tinted(character)}
      {...useFileDrop(onFiles)}
    >
      <header>
        <button aria-pressed={chosen} aria-label={name} title={name} onClick={() => choose(id)}>
          <span className="swatch">{shortcut}</span>
          <span className="ellipsis">{name}</span>
        </button>
        <ItemMenu
          kind="character"
          name={name}
          loses={`Their ${count(faces.length, "face")} and their slots in every video of the project go too.`}
          onRename={(renamed) => renameCharacter(id, renamed)}
          onDelete={() => deleteCharacter(id)}
        />
      </header>
      <div className="faces">
        {faces.map((face) => (
          <FaceTile key={face.id} face={face} />
        ))}
        {Array.from({ length: sending }, (_, index) => (
          <span key={index} className="face" role="status" aria-label="Sending a picture">
            <Spinner />
          </span>
        ))}
        <FileButton
          className="face add"
          aria-label={`Add pictures of ${name}`}
          title="Add pictures"
          accept="image/*,.heic,.heif"
          onFiles={onFiles}
        >
          <ImagePlus />
        </FileButton>
        {!faces.length && !sending && (
          <small>
            {!chosen
              ? "No faces yet"
              : inWorkspace
                ? "Click their face in the video, or drop pictures here."
                : "Drop or paste a few pictures."}
          </small>
        )}
      </div>
    </li>
  );
}

function FaceTile({ face }: { face: Face }) {
  const label = `${face.name}: ${FACE_STATES[face.state]}`;
  const url = face.portrait_url ?? face.picture_url;
  return (
    <button
      className="face"
      data-state={face.state}
      aria-label={label}
      title={label}
      onClick={() => openFace(face.id)}
    >
      {url && <img src={url} alt="" />}
      {face.state === "checking" ? <Spinner /> : face.state !== "ready" && <TriangleAlert />}
    </button>
  );
}
