import { UserRound } from "lucide-react";
import type { Character } from "../api/types";
import { tinted } from "./palette";

export function Portrait({ character }: { character: Character }) {
  const url = character.portrait_url;
  return (
    <span className="portrait" style={tinted(character)}>
      {url ? <img src={url} alt="" loading="lazy" /> : <UserRound />}
    </span>
  );
}
