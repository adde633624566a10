import { useMutation } from "@tanstack/react-query";
import { Ellipsis, Merge, Palette, Pencil, Scissors, Trash2, UserRoundMinus } from "lucide-react";
import { useState } from "react";
import { navigate } from "wouter/use-browser-location";
import type { Character } from "../api/types";
import { searchPath } from "../overview/address";
import { For } from "../team/roles";
import { IconButton } from "../ui/IconButton";
import { Menu, MenuItem, MenuSeparator } from "../ui/Menu";
import { NamePrompt } from "../ui/prompts";
import { changeCharacter, leaveCast } from "./api";
import { CharacterDialog } from "./CharacterDialog";
import { DeleteWarning, MergeWarning } from "./warnings";

interface Props {
  character: Character;
  everyone: Character[];
  video?: number;
}

export function CharacterMenu({ character, everyone, video }: Props) {
  const { id, name } = character;
  const [prompt, setPrompt] = useState<"rename" | "details" | "merge" | "delete" | null>(null);
  const leave = useMutation({ mutationFn: (from: number) => leaveCast(id, from) });
  const others = everyone.filter((other) => other.id !== id);
  const shared = { character, onClose: () => setPrompt(null) };
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={`Options for ${name}`} />}>
        <MenuItem onSelect={() => setPrompt("rename")}>
          <Pencil /> Rename
        </MenuItem>
        <MenuItem onSelect={() => setPrompt("details")}>
          <Palette /> Colour, portrait and key
        </MenuItem>
        <MenuItem onSelect={() => navigate(`${searchPath(character.project, [id], { video })}&reel=new`)}>
          <Scissors /> Cut a reel
        </MenuItem>
        <MenuSeparator />
        {video && (
          <MenuItem onSelect={() => leave.mutate(video)}>
            <UserRoundMinus /> Not in this video
          </MenuItem>
        )}
        <For least="reviewer">
          {others.length > 0 && (
            <MenuItem onSelect={() => setPrompt("merge")}>
              <Merge /> Merge into another
            </MenuItem>
          )}
          <MenuItem onSelect={() => setPrompt("delete")}>
            <Trash2 /> Delete
          </MenuItem>
        </For>
      </Menu>
      {prompt === "rename" && (
        <NamePrompt
          title="Rename character"
          submit="Rename"
          name={name}
          onSubmit={(renamed) => changeCharacter(id, { name: renamed })}
          onClose={shared.onClose}
        />
      )}
      {prompt === "details" && <CharacterDialog others={others} {...shared} />}
      {prompt === "merge" && <MergeWarning others={others} {...shared} />}
      {prompt === "delete" && <DeleteWarning {...shared} />}
    </>
  );
}
