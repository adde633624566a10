import { useIsMutating } from "@tanstack/react-query";
import { ImagePlus, TriangleAlert } from "lucide-react";
import type { Character, Face } from "../api/types";
import { For, useMay } from "../team/roles";
import { FileButton, useFileDrop } from "../ui/files";
import { Spinner } from "../ui/status";
import { useInSight } from "../ui/useInSight";
import { addingFaces } from "./api";
import { CharacterMenu } from "./CharacterMenu";
import { flagsOf } from "./flags";
import { tinted } from "./palette";
import { Portrait } from "./Portrait";
import { choose, openFace } from "./state";

const FACE_STATES: Record<Face["state"], string> = {
  checking: "looking for the face",
  ready: "face found",
  none: "no face found",
  several: "several faces found",
  failed: "could not be used",
};

interface Props {
  character: Character;
  chosen: boolean;
  /** The project's cast. */
  everyone: Character[];
  video?: number;
  onDrop: (files: File[]) => void;
  onPick: (files: File[]) => void;
}

export function CharacterCard({ character, chosen, everyone, video, onDrop, onPick }: Props) {
  const { id, name, key, faces } = character;
  const sending = useIsMutating({ mutationKey: addingFaces(character) });
  const edits = useMay("annotator");
  const drop = useFileDrop(onDrop);
  const card = useInSight<HTMLLIElement>(chosen);
  return (
    <li
      ref={card}
      className="character"
      aria-label={name}
      data-chosen={chosen}
      style={tinted(character)}
      {...(edits && drop)}
    >
      <header>
        <button aria-pressed={chosen} aria-label={name} title={name} onClick={() => choose(id)}>
          <Portrait character={character} />
          <span className="ellipsis">{name}</span>
          {video && key && (
            <kbd>
              <span data-key={key} />
            </kbd>
          )}
        </button>
        <For least="annotator">
          <CharacterMenu character={character} everyone={everyone} video={video} />
        </For>
      </header>
      <div className="faces">
        {faces.map((face) => (
          <FaceTile key={face.id} face={face} everyone={everyone} />
        ))}
        {Array.from({ length: sending }, (_, index) => (
          <span key={index} className="face" role="status" aria-label="Sending a picture">
            <Spinner />
          </span>
        ))}
        <For least="annotator">
          <FileButton
            className="face add"
            aria-label={`Add pictures of ${name}`}
            title="Add pictures"
            accept="image/*,.heic,.heif"
            onFiles={onPick}
          >
            <ImagePlus />
          </FileButton>
        </For>
        {!faces.length && !sending && (
          <small>
            {!chosen || !edits
              ? "No faces yet"
              : video
                ? "Click their face in the video, or drop pictures here."
                : "Drop or paste a few pictures."}
          </small>
        )}
      </div>
    </li>
  );
}

function FaceTile({ face, everyone }: { face: Face; everyone: Character[] }) {
  const label = `${face.name}: ${FACE_STATES[face.state]}`;
  const flags = flagsOf(face, everyone).map((flag) => flag.label);
  const edits = useMay("annotator");
  const url = face.portrait_url ?? face.picture_url;
  return (
    <button
      className="face"
      data-state={face.state}
      disabled={!edits}
      aria-label={label}
      title={[label, ...flags].join(". ")}
      onClick={() => openFace(face.id)}
    >
      {url && <img src={url} alt="" loading="lazy" />}
      {face.state === "checking" ? <Spinner /> : face.state !== "ready" && <TriangleAlert />}
      {flags.length > 0 && <TriangleAlert className="flag" />}
    </button>
  );
}
