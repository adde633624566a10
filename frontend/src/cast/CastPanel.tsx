import "./cast.css";
import { useMutation } from "@tanstack/react-query";
import { Plus } from "lucide-react";
import { useEffect, useState } from "react";
import { SHOWN_INLINE } from "../api/cache";
import type { Character } from "../api/types";
import { JobProgress } from "../jobs/JobProgress";
import { useFileDrop } from "../ui/files";
import { IconButton } from "../ui/IconButton";
import { Problem } from "../ui/status";
import { toast } from "../ui/toast";
import { addCharacter, addPictures } from "./api";
import { CharacterCard } from "./CharacterCard";
import { FaceDialog } from "./FaceDialog";
import { useChosen } from "./state";

export const NEW_CHARACTER_FIELD = "new-character";

interface Props {
  project: number;
  cast: Character[];
  /** Beside a player, where faces can be picked from the picture and characters have keys. */
  inWorkspace?: boolean;
}

function give(character: Character | undefined, pictures: File[]): void {
  if (character) addPictures(character, pictures);
  else toast("Add a character first, then give them pictures.");
}

export function CastPanel({ project, cast, inWorkspace = false }: Props) {
  const chosen = useChosen(cast);
  const drop = useFileDrop((files) => give(chosen, files));
  const checking = cast.flatMap(({ faces }) => faces).find(({ state }) => state === "checking");

  useEffect(() => {
    const paste = (event: ClipboardEvent) => {
      const files = [...(event.clipboardData?.files ?? [])];
      if (!files.length) return;
      event.preventDefault();
      give(chosen, files);
    };
    document.addEventListener("paste", paste);
    return () => document.removeEventListener("paste", paste);
  }, [chosen]);

  return (
    <aside className="panel cast" aria-label="Cast" {...drop}>
      <header>
        <h2>Cast</h2>
      </header>
      <div className="panel-body">
        <ul>
          {cast.map((character, index) => (
            <CharacterCard
              key={character.id}
              character={character}
              chosen={character === chosen}
              shortcut={inWorkspace && index < 9 ? index + 1 : null}
              inWorkspace={inWorkspace}
            />
          ))}
        </ul>
        <NewCharacter project={project} />
        {checking && (
          <div className="loading">
            <JobProgress job={checking.job} />
          </div>
        )}
        {!cast.length && (
          <p className="hint">
            Name each person to look for, then give them a few faces. All of the project's videos share this
            cast.
          </p>
        )}
      </div>
      <FaceDialog cast={cast} />
    </aside>
  );
}

function NewCharacter({ project }: { project: number }) {
  const [name, setName] = useState("");
  const { mutate, error, reset } = useMutation({
    mutationFn: (typed: string) => addCharacter(project, typed),
    onMutate: () => setName(""),
    onError: (_, typed) => setName((next) => next || typed),
    meta: SHOWN_INLINE,
  });
  return (
    <form
      className="new-character"
      onSubmit={(event) => {
        event.preventDefault();
        mutate(name);
      }}
    >
      <input
        id={NEW_CHARACTER_FIELD}
        aria-label="New character's name"
        placeholder="Add a character…"
        autoComplete="off"
        required
        value={name}
        onChange={(event) => {
          setName(event.target.value);
          reset();
        }}
        onKeyDown={(event) => {
          if (event.key === "Escape") event.currentTarget.blur();
        }}
      />
      <IconButton icon={Plus} label="Add character" type="submit" />
      {error && <Problem>{error.message}</Problem>}
    </form>
  );
}
