import { useMutation } from "@tanstack/react-query";
import { Plus, UserRoundPlus } from "lucide-react";
import { useState } from "react";
import { SHOWN_INLINE } from "../api/cache";
import type { Character } from "../api/types";
import { IconButton } from "../ui/IconButton";
import { Menu, MenuItem } from "../ui/Menu";
import { Problem } from "../ui/status";
import { addCharacter, joinCast } from "./api";
import { Portrait } from "./Portrait";

interface Props {
  id: string;
  project: number;
  video?: number;
  /** The project's characters who are not in the video's cast. Typing one's name brings them in. */
  absent: Character[];
}

export function NewCharacter({ id, project, video, absent }: Props) {
  const [name, setName] = useState("");
  const { mutate, error, reset } = useMutation({
    mutationFn: (typed: string) => {
      const known = absent.find((each) => each.name.toLowerCase() === typed.trim().toLowerCase());
      return known && video ? joinCast(known.id, video) : addCharacter(project, typed, video);
    },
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
        id={id}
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

export function KnownCharacters({ absent, video }: { absent: Character[]; video: number }) {
  const { mutate } = useMutation({ mutationFn: (character: number) => joinCast(character, video) });
  return (
    <Menu trigger={<IconButton icon={UserRoundPlus} label="Add from the project's cast" />}>
      {absent.map((character) => (
        <MenuItem key={character.id} onSelect={() => mutate(character.id)}>
          <Portrait character={character} /> {character.name}
        </MenuItem>
      ))}
    </Menu>
  );
}
